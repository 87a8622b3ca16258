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
