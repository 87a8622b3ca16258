## The list of problems, and importing one

problems-problem = 题目
problems-slug = 代号
problems-tests = 测试点
problems-hidden = 未公开
import = 导入
import-title = 导入题目
import-about = 请上传题目文件夹的 zip 文件，或 ICPC 题目包。其中的程序会先构建并试运行，全部检查通过才会保存。
import-drop = 选择 1 GiB 以内的 .zip 或 .kpp 文件，或拖到这里
import-slug = 代号（留空则用文件夹名称）
import-visibility = 参赛者何时能看到
import-as-before = 保持原状；新题目立即公开
import-hidden = 比赛开始后才公开
import-shown = 立即公开
import-choose-file = 请选择题目的 .zip 或 .kpp 文件。
import-replace-question = 要替换题目 { $slug } 吗？
import-replace-detail = 题面与程序会被替换，有变动的测试点会多一个版本，先前导入而这次没有的测试点会停用。已有的上传在重新批改前保持原来的结果。若两题都要保留，请取消并改用别的代号。
import-replace = 替换题目
import-running = 正在导入 { $slug }
import-failed = 没有导入任何内容
bad-slug = “{ $typed }”不能用作{ $what }：请用最多 { $most } 个半角英文字母、数字或 . _ -，并以字母或数字开头
name-of-problem = 题目代号（请将文件夹改名，或另外指定代号，例如用 --slug）
name-of-test = 测试点名称

## A problem's tests

tests-as-seen = 参赛者看到的页面
tests-revisions = 版本（由新到旧）
tests-retired = 已停用
tests-retire = 停用
tests-restore = 重新启用
tests-points-of = { $group } 的分数
tests-set = 设置
tests-for-group = 整组 { $group } 合计
tests-roll-back = 还原为这一版
tests-unknown-action = 没有这个操作。
tests-bad-points = 分数必须是 0 到 1,000,000 的数，例如 20 或 12.5，不能是“{ $typed }”。

## Rejudging

rejudge = 重新批改
rejudge-about = 导入修正过的标准程序、检查程序或答案后，可以重新批改这一题的所有上传，上传时间不变。执行前会先让你看到将有哪些改变。
rejudge-see = 预览会有哪些改变
rejudge-previewing = 正在试算重新批改 { $slug } 的结果
rejudge-running = 正在重新批改 { $slug }
rejudge-question = 要重新批改 { $slug } 的上传吗？
rejudge-preview = 上传共 { $uploads } 份。会改变的结果：{ $verdicts }。会改变的名次：{ $ranks }。
rejudge-faults = 题目的程序失败了 { $failures } 次，相关的上传保持原来的结果。
trouble-what-to-do = 请导入修正过的检查程序，再重新批改。
trouble-latest = 最近的一份上传

## Drafting a test

draft = 草稿
draft-of = 草稿：{ $kind }
draft-a-test = 草拟测试点
draft-like-test = 仿照这个测试点
draft-by-hand = 自行编写
draft-by-hand-about = 2 MiB 以内的文件，编辑器保存后直接上传即可
draft-cases = 组数
draft-default = 默认
draft-seed = 种子
draft-preview = 预览
draft-preview-again = 重新预览
draft-unknown-family = 没有这个数据类型。
draft-bad-seed = 种子必须是不小于 0 的整数。
draft-bad-cases = 组数必须在 1 到 { $most } 之间。若需要更多，请用 `outjudge gen` 与 `outjudge tests add`。
draft-choose-input = 请选择数据类型，或一个输入文件。
draft-strength = 强度
draft-no-mistakes = 这一题没有可以拿来试的已知错误写法。
draft-strong = 能查出的已知错误写法都查出了。
draft-weak = 有 { $survivors } 种已知的错误写法能通过这份输入。
draft-mistake = 错误写法
draft-exposing = 查出它的组数
draft-survives = 没查出
draft-beyond = 不在这个范围内
draft-answers = 答案
draft-histogram = 答案的直方图，从 { $least } 到 { $most }
draft-bar = { $from } 起：{ $cases } 组
draft-median = 中位数是 { $median }。
draft-duplicates = 重复
draft-impossible = 无解
draft-range = { $least } 到 { $most }
draft-publish = 发布
draft-publish-about = 使用已有的名称会替换那个测试点的输入。分数留空时，已有的测试点保持原分数，新的测试点为 0 分。
draft-outdated = 设置已经改变，请先重新预览。
draft-command = 用命令行生成同一份输入
draft-name = 测试点名称
draft-replace-question = 要替换测试点 { $test } 的输入吗？
draft-replace-detail = 草稿会成为它的新版本，之后仍可还原。已经开始的比赛会继续使用旧的输入。
draft-replace = 替换输入
