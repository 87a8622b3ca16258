## A problem's parts

lacks-generator = { $problem } 没有生成器，无法生成新的输入。
lacks-solver = { $problem } 没有标准程序，只能回答它自己的测试。
lacks-validator = { $problem } 没有验证程序，无法检查输入。
bad-knob = “{ $word }”应该是参数名称加整数，例如 size=9
test-has-no-knobs = { $kind } 是一个测试，只有数据类型才有参数；请看 `gen { $slug } --list`
unknown-kind = { $slug } 没有“{ $kind }”这个类型；可以生成的有 { $known }
unknown-knob = { $family } 没有“{ $name }”这个参数；它的参数是 [{ $known }]
knob-out-of-range = { $name }（{ $about }）必须在 { $low } 到 { $high } 之间，不能是 { $value }

## Importing and seeding. The audit log stores these ids.

answer-not-text = { $path } 不是 UTF-8 文本，无法正确比对
slug-is-built-in = { $slug } 是内置题目；请用别的代号导入
imported = 已导入 { $slug }：新增 { $count } 个测试，修订 { $revised } 个，未变 { $unchanged } 个，停用 { $retired } 个
import-answers-too-large = 这些答案超过 { $limit } 的上传上限，请用更大的 --max-upload 启动服务器：{ $names }
reseeded = 已用默认的种子重新生成：{ $problems }
reseeded-with-seed = 已用种子 { $seed } 重新生成：{ $problems }
rejudged = 已重新批改 { $problem }；改变的结果：{ $verdicts }；改变的名次：{ $ranks }

## A setter's own tests. The audit log stores these ids.

published = 已发布 { $test }：第 { $revision } 版，{ $count } 组数据，{ $points } 分
published-weak = 这些已知的错误写法能通过新的输入：{ $mistakes }
test-points-set = { $test }：已设为 { $points } 分
group-points-set = { $test }：整组 { $group } 已设为 { $points } 分
test-retired = { $test }：已停用
test-restored = { $test }：已重新启用
test-rolled-back = { $test }：已还原为第 { $number } 版，成为第 { $revision } 版
sample-has-no-points = 样例的答案是公开的，所以不计分
sample-is-fixed = 样例会显示在题目里，不能改动；请换一个名称
unknown-revision = { $name } 没有第 { $number } 版；最新的是第 { $latest } 版
library-search = 标题或场次
library-source = 题集
library-show = 显示
library-all = 全部
library-unsolved = 未解决
library-find = 搜索
library-matches = 在 { $total } 道题中找到 { $count } 道。
library-clear = 显示全部
library-page = 第 { $page } 页，共 { $pages } 页
library-progress = 已解决 { $solved }／{ $total } 题
update-of = { $problem }：{ $line }
update-added = 新增的测试：{ $names }
update-changed = 数据或程序改变的测试：{ $names }
update-points = 分数改变的测试：{ $names }
update-retired = 题目包里没有，因此停用：{ $names }
update-restored = 题目包里又有了，因此重新启用：{ $names }
update-keeps-test = 在本站发布或恢复的测试，予以保留：{ $names }
update-keeps-points = 题目包的分数不同，但保留在本站设置的分数：{ $names }
update-keeps-retired = 已在本站停用，保持停用：{ $names }
import-keeps-statement = 题目包没有题目描述，因此保留原有的标题、描述与题解
import-published-fails = 测试 { $name } 是在本站发布的，新的程序无法处理它。请停用它或修正程序
