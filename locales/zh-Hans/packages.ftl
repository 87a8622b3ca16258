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
package-several = 里面有多个题目包（{ $folders }）；请一次导入一个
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
icpc-cannot-judge = 这一题{ $why }。导入 ICPC 题目包时只会比对文件，不会运行其中的程序，因此无法正确批改。题目文件夹则可以有检查程序，ICPC 格式的也可以
icpc-is-interactive = 是交互题
icpc-is-multi-pass = 需要多次运行（multi-pass）
icpc-has-validator = 有自定义的输出检查程序
icpc-unknown-kind = 的 type 或 validation 是无法识别的“{ $kind }”
icpc-validator-unused = problem.yaml 指定了默认的比对方式，因此没有使用 output_validators
icpc-no-input = { $path } 没有对应的 .in 文件，已忽略
icpc-no-answer = { $path } 没有答案；请加入 { $stem }.ans
icpc-same-name = { $other }.in 与 { $path } 都会成为测试点“{ $name }”；请为其中一个改名
icpc-no-tests = { $folder } 里没有 .in 文件
icpc-has-grader = { $folder } 有自定义的计分程序。导入 ICPC 题目包时不会运行其中的程序，因此无法正确计分
icpc-aggregation-ignored = { $folder }：已忽略 score_aggregation，因为这个文件夹不是有分值的分组
icpc-require-pass-ignored = { $folder }：已忽略 require_pass 中的 { $required }；两者都必须是有分值的 secret 分组
icpc-loose-tests = 有 { $tests } 个隐藏测试点不属于任何有分值的组；它们平分 { $full } 分中剩下的 { $left } 分
pandoc-missing = 尚未安装用来转换 LaTeX 的 pandoc；请安装后重新启动 outjudge
pandoc-failed = pandoc 转换失败：{ $words }
editorial-is-pdf = 题解不能是 PDF
editorial-left-out = 已忽略 { $path }：{ $cause }
link-missing = 链接“{ $target }”指向的文件不存在或不能公开，因此改为纯文本
figure-unreadable = { $path } 无法读取或超过 { $most } MiB，因此忽略这张图
too-many-formulas = 一页最多只能有 { $most } 个公式
title-too-long = 标题最多只能有 { $most } 个字符
warnings-cut = 只显示前 { $most } 条警告
