## Imported statements

statement-in = 题面：
open-pdf = 打开题面（PDF）
latex-source = 这份题面以 LaTeX 源码显示。出题人可在题目包中加入 { $file } 后重新导入，即可正常显示。
group-points = 整组通过才得分

## Many answers at once. Batches store these ids.

download-all = 下载全部输入文件（zip）
take-all = 领取所有未通过的输入（zip）
take-all-timed = 领取所有未通过的输入（zip）并开始倒计时
all-at-once = 一次处理全部
by-file-name = 多份：按文件名对应
several-about = 如需一次上传多个测试点的答案，请发送 zip 或多个文件，并以测试点或输入文件的名称命名。
your-files = 你的文件
batch-counts = 共 { $files } 个文件，已批改 { $graded } 个，其他 { $left } 个。
left-over = 未使用
file-unmatched = 文件名与任何测试点都对不上。
file-ambiguous = 文件名可能指以下任意一个：{ $known }。
file-twice = 有多个文件对应到 { $test }，因此都没有使用。
file-earlier = 文件名对应的是较早下载的输入，因此没有使用。
file-is-input = 这是输入文件，已改用同名的另一个文件。
file-input = 这是输入文件。
file-source = 这是源代码。
file-named-as-input = 文件名看起来是输入文件，而且另有文件对应到同一个测试点。
no-file-matched = 没有任何文件名与测试点对得上，因此没有批改。文件：{ $found }。测试点：{ $known }。请以测试点名称为每个输出文件命名（名称.out），或选择一个测试点并只发送一个输出文件。
no-attempt = 请先领取这个测试点的输入。
bad-zip = 无法读取这个 zip 文件（{ $cause }）。

## The files of a problem folder or package

package-path-leaves = “{ $path }”指向题目包之外，或不存在
package-several = 其中有多道题目（{ $folders }）；请指定其中一道
package-file-twice = “{ $path }”在 zip 文件中出现了两次
package-size-is-false = “{ $path }”比它标示的还大
package-text-too-large = { $path } 超过 { $most } MiB
package-not-text = { $path }：第 { $line } 行不是 UTF-8 文本；请以 UTF-8 保存
package-too-many-files = 题目包最多只能有 { $most } 个文件
package-too-large = { $what }太大：解压后，每个文件最多 { $file } MiB，整个题目包最多 { $total } GiB
package-itself = 题目包

## ICPC packages

icpc-key-misplaced = { $path }：“{ $key }”会影响批改方式，但它拼错了，或放错了文件
icpc-key-unknown = { $path }：无法识别“{ $key }”这个设置，已忽略
icpc-unknown-format = problem.yaml：无法识别“{ $format }”格式；可以读取的有 { $known }
icpc-unknown-kind = 的 type 或 validation 是无法识别的“{ $kind }”
icpc-validator-unused = problem.yaml 指定了默认的比对方式，因此没有使用 output_validators
icpc-no-input = { $path } 没有对应的 .in 文件，已忽略
icpc-no-answer = { $path } 没有答案；请加入 { $stem }.ans
icpc-same-name = { $other }.in 与 { $path } 都会成为测试点“{ $name }”；请为其中一个改名
icpc-no-tests = { $folder } 里没有 .in 文件
icpc-has-grader = { $folder } 使用自定义的 grader，这里不会运行它，因此无法正确计分
icpc-require-pass-ignored = { $folder }：已忽略 require_pass 中的 { $required }；两者都必须是正式测试点的文件夹，且不能位于某个分组之内
icpc-loose-tests = 有 { $tests } 个隐藏测试点不属于任何有分值的组；它们平分 { $full } 分中剩下的 { $left } 分
pandoc-missing = 尚未安装用来转换 LaTeX 的 pandoc；请安装后重新启动 outjudge
pandoc-failed = pandoc 转换失败：{ $words }
editorial-is-pdf = 题解不能是 PDF
editorial-left-out = 已忽略 { $path }：{ $cause }
link-missing = 链接“{ $target }”指向的文件不存在或不能公开，因此改为纯文本
figure-unreadable = { $path } 无法读取或超过 { $most } MiB，因此忽略这张图
too-many-formulas = 一页最多只能有 { $most } 个公式
title-too-long = 标题最多只能有 { $most } 个字符
origin-too-long = 题目出处（`origin`，或来源、作者与许可证合计）最多只能有 { $most } 个字符
warnings-cut = 只显示前 { $most } 条警告
manifest-is-txt = 有 { $name }.txt 却没有 { $name }；请去掉文件名结尾的 .txt（它可能被隐藏）
package-lacks = 题目包提到“{ $path }”，却没有这个文件
package-link-left-out = { $path } 是指向题目包之外或不存在之处的链接，已略过
not-a-number = { $key } 必须是数字，而不是“{ $found }”
cannot-judge = 这道题{ $why }，因此无法只凭答案文件批改
is-interactive = 是交互题
is-multi-pass = 是多阶段题
like-wrong-solution = 你的输出与出题人的错误解法“{ $name }”相同。
samples-have-points = 题目包为样例配了分；这里的样例答案是公开的，所以不计分
input-left-out = { $path } 没有答案文件，因此略过这个测试点及其分数
icpc-bad-embargo = problem.yaml：embargo_until 必须是 2030-05-31 这样的日期，而不是“{ $found }”
icpc-include = include 中的文件原本要与参赛者的程序一起编译，这里不会提供；请把参赛者需要的文件放进 attachments
icpc-validator-missing = problem.yaml 要求自定义的输出校验程序，但 output_validators 中没有
icpc-validator-undeclared = problem.yaml 没有写“validation: custom”，但题目包附有输出校验程序，因此采用它
icpc-validator-language = 输出校验程序（{ $files }）不是可以构建的语言；请在旁边加上 build 与 run 脚本
icpc-validators-several = 这些文件都可能是输出校验程序：{ $files }；请只留一个，或加上 build 与 run 脚本
icpc-too-deep = { $folder } 的深度超过 { $most } 层文件夹
icpc-case-files = 已略过 { $stem }.files：参赛者只会拿到测试点的 .in 文件
icpc-case-args = { $stem } 设有要传给参赛者程序的 args，但参赛者看不到；请写在题目描述中
icpc-sample-override = 未采用 { $path }：样例的显示与下载都以 .in 与 .ans 文件为准
icpc-minimises = 题目包以分数最低者为佳；这里每个测试点的得分是 { $points } 分乘以已知最低分，再除以自己的分数
icpc-reject-score = { $folder }：已忽略 reject_score；答错一律得 0 分
icpc-beyond-range = { $folder }：各测试点的分数总和超出 range，因此视为一个 { $most } 分的分组，全对才得分
icpc-approximated = { $folder }：部分答对时，这里的得分可能与题目包的规则不同；请用“tests list”检查配分
icpc-unknown-aggregation = score_aggregation 必须是 pass-fail、sum 或 min，而不是“{ $found }”
domjudge-points = domjudge-problem.ini：已忽略 points = { $points }；各测试点平分 100 分
domjudge-checker-elsewhere = domjudge-problem.ini 指定的检查程序“{ $name }”在 DOMjudge 服务器上，不在题目包内；请把它的源代码放进 output_validators
terry-no-managers = 有 task.yaml 却没有 managers 文件夹，所以不是 Terry 题目；不支持 CMS 的题目
terry-manager-missing = managers 中没有 { $role } 的源代码（例如 { $role }.py）
terry-no-score = 缺少 max_score
polygon-no-tests = problem.xml 的测试集“tests”中，除了样例之外没有测试点
polygon-test-missing = 测试点 { $test } 不在题目包内，也无法在这里生成；请从 Polygon 下载完整（full）题目包
polygon-needs-full-package = 题目包缺少答案，而它的主要解法使用文件输入输出，或是无法构建的语言；请从 Polygon 下载完整（full）题目包
plain-settings-ignored = { $path } 是其他评测系统的配置文件，不会读取：各测试点不分组，平分 100 分
plain-same-name = { $other } 与 { $path } 都会成为测试点“{ $name }”；请重命名其中一个
plain-no-tests = 除了样例之外，没有 1.in 配 1.out 这类成对的文件
plain-no-answer = { $path } 没有答案；请加入同名、以 .out 或 .ans 结尾的文件
plain-unmatched = { $path } 的名称像是测试点的一半，却找不到另一半，已略过
plain-checker-unknown = { $path } 没有使用 testlib，无从得知如何调用；请加入 problem.toml，指明这个程序及其调用约定
plain-testlib-missing = { $path } 需要 testlib.h；请把该文件放在它旁边
plain-which-statement = 这些文件都可能是题目描述，因此都不显示：{ $files }；请把题目描述命名为 statement.md 或 statement.pdf
slug-for-several = 一个代号只能给一道题，而这里有 { $count } 道；请不要指定代号，或逐一导入
mistakes-left-out = 这些错误解法无法在这里构建，因此不会用于提示：{ $programs }
checker-fails-on = 检查程序在 { $count } 个测试点的答案文件上运行失败，上传到这些测试点的答案可能无法批改。第一个：{ $first }
checker-refuses-answers = 检查程序对题目包内 { $tests } 的答案文件不给分；除非这些文件只是给检查程序参考的数据，否则表示有问题
import-embargo = 作者要求在 { $until } 之前不得公开，因此除非你选择公开，否则会隐藏
import-slug-taken = 代号 { $slug } 已属于标题、出处或输入不同的“{ $title }”。若要两题都保留，请用其他代号单独导入这道题。若要取代它，请在表单中自行填入代号 { $slug }，或加上 --slug { $slug }
imported-several = 已导入 { $total } 道题中的 { $imported } 道
despite-broken-links = 这些链接指向题目包之外或不存在之处，请改放实际的文件：{ $paths }
plain-program-unused = 没有使用 { $path }，答案会逐词比较。如果它是检查程序，请改名为 checker 并使用 testlib，或改做成题目文件夹
import-passed-over = 这些文件夹里找不到题目：{ $folders }。
page-too-intricate = 一页最多只能有 { $elements } 个元素和公式，嵌套最多 { $depth } 层；请缩短内容，或改用 PDF
figure-needs-poppler = 忽略 { $path }：PDF 图片需要服务器使用 Linux 并安装 pdftocairo（poppler-utils 软件包）；或改用 PNG 或 SVG
