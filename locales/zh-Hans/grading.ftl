## Verdicts. Reports store these ids and their arguments: reword freely, but never remove or rename.

verdict-accepted = 答案正确
verdict-wrong = 答案错误
verdict-rejected = 无法批改
all-right = 输出完全正确（共 { $count } 组）。
note-layout = 提示：从第 { $line } 行起，空格、空行或大小写与题目要求不同，更严格的评测系统可能不接受。
note-encoding = 提示：文件含有字节顺序标记（BOM）、全角或不换行空格、非 ASCII 的负号，或使用 UTF-16 编码，更严格的评测系统可能不接受。
note-line-ends = 提示：并非每一行都以 LF 换行结尾，更严格的评测系统可能不接受。
case-value = 第 { $case } 组：应为 { $expected }，你的输出是 { $found }。
case-text = 第 { $case } 组：应为“{ $expected }”，你的输出是“{ $found }”。
case-missing = 缺少第 { $case } 组的答案。
all-cases-right = 每一组的答案都正确，但输出中有多余的内容或顺序不对。
line-differs = 第 { $line } 行：应为“{ $expected }”，你的输出是“{ $found }”。
line-extra = 第 { $line } 行在最后一个答案之后有多余的文字：“{ $found }”。
line-ends-early = 输出在第 { $line } 行就结束了，后面应该还有“{ $expected }”。
line-spacing = 第 { $line } 行的空白不同，而本题会比较空白。应为“{ $expected }”，你的输出是“{ $found }”。

## Slips of form

slip-stops-early = 输出提前结束：共 { $total } 组，只写到第 { $case } 组。程序是不是崩溃了，或者还没运行完？
slip-another-test = 文件里有 { $found } 组答案，但这个测试点有 { $total } 组。这是不是另一个测试点的输出？
slip-no-labels = 答案都正确，但每个答案前面都要有一行“Case #k”。
slip-wrong-label = 答案都正确，但“{ $found }”这一行应该写成“Case #{ $case }”。
slip-unknown-label = 输出中没有题目要求的“Case #k”。开头应该是“Case #1”，却是“{ $found }”。
slip-run-together = 答案都正确，但没有用换行隔开。请每个答案各占一行，中间不要加其他符号。
slip-extra-text = 正确答案都在，但夹杂了多余的文字，例如第 { $line } 行的“{ $found }”。请去掉调试信息和输入提示。
slip-shifted-up = 从第 { $case } 组起输出错开了一组：每个答案其实是下一组的，中间漏掉了一组。
slip-shifted-down = 从第 { $case } 组起输出错开了一组：每个答案其实是上一组的。
slip-too-high = 你的数字都恰好多了 { $by }。请检查计数是从哪里开始的。
slip-too-low = 你的数字都恰好少了 { $by }。请检查计数是从哪里开始的。
slip-spelling = 数值正确，但写法不对：请输出整数 { $expected }，而不是 { $found }。

## What is not an answer

reject-empty = 文件是空的。请确认程序的输出已写入文件，再选择该文件或粘贴输出。
choose-a-file = 请选择含有程序输出的文件。这次没有发送任何内容，因此没有留下记录。
reject-input = 这是输入文件，不是答案。请用它运行你的程序，再上传程序的输出。
reject-source = 这看起来是源代码。本系统不会运行程序：请自己用输入文件运行，再上传程序的输出。
reject-rich-text = 这是富文本（RTF）。请另存为纯文本；在“文本编辑”中选择“格式 → 制作纯文本”。
reject-document = 这看起来是文档（{ $kind }）。请以纯文本上传程序的输出，或直接粘贴。
reject-web-page = 这看起来是保存下来的网页。请以纯文本上传程序的输出，或直接粘贴。
reject-program = 这看起来是编译好的可执行文件。请用输入文件运行它，再上传它的输出。
reject-archive = 这看起来是压缩包（{ $kind }）。请解压后上传里面的输出文件。如有多个测试点，请在题目页面发送 zip，并以测试点名称为每个文件命名：名称.out。
reject-image = 这看起来是图片（{ $kind }）。请以纯文本上传程序的输出，或直接粘贴。
reject-binary = 这不是系统能读取的文本。请将程序的输出保存为 UTF-8 纯文本，或直接粘贴。
reject-stale = 这是 { $old } 的正确答案，但测试数据已经更新。请下载新的输入文件 { $new }，重新运行程序。
reject-other-test = 这是“{ $other }”的正确答案，但你提交到了“{ $test }”。请选择你实际运行的那道题目和测试点。

## Explanations

cases-right = { $total } 组中答对 { $right } 组
hint = 可能的原因
lesson-first = 第 { $case } 组：第一组答错的数据
lesson-smallest = 第 { $case } 组：答错的数据中最小的
expected = 正确答案
found = 你的输出
nothing = （没有输出）
case-as-input = 只含这一组的输入
legend-right = 正确
legend-wrong = 错误
legend-mixed = 部分错误；每格代表 { $count } 组
moves = 逐步动作
step = 沿路线逐步查看
step-back = 上一步
step-on = 下一步
at-line = 第 { $line } 行：
no-cases = 输入中没有任何数据。

## In a contest

verdict-late = 超时送达
verdict-withheld = 已收到
late = 这份上传在 { $received } 送达，但截止时间是 { $end }。文件已保留，须经管理员或老师认可才会计分。
feedback-cases = { $total } 组中答对 { $right } 组。
feedback-right = 你的输出正确。
reject-old-attempt = 这是你之前那份输入 { $old } 的答案。本次作答的输入不同：请下载 { $new } 并用它运行程序。
feedback-none = 答案已保存，所有人的作答时间都结束后即可看到结果。
feedback-wrong = 你的输出不正确。所有人的作答时间都结束后可以看到原因。

## What a checker program says. Reports store these ids.

checker = 检查程序
checker-says = 检查程序说：{ $words }
checker-objects = 检查程序不接受这份输出。
case-checker-says = 第 { $case } 组：{ $words }
case-checker-objects = 第 { $case } 组不正确。
verdict-unjudged = 尚未批改
unjudged = 这道题的检查程序出错了。这不是你的问题，也不会扣分：你的文件和上传时间都已保存，工作人员可以重新批改。你也可以再提交一次。
for-jury = 检查程序的消息（仅工作人员可见）
your-answer-drawn = 你的答案画成的图
answer-kept-until = 你的输出不完全正确。这份输入还能得分，所以哪里不对要等到 { $until } 才会显示。样例则会显示完整的原因。
answer-kept-while-hidden = 你的输出不完全正确。这份输入可能再次使用，所以题目隐藏期间不会显示哪里不对。
verdict-waiting = 检查中
waiting-for-checker = 你的答案已连同时间一起保存，正在等待这道题的检查程序。不必再提交一次。
another-counts = 这次上传不计分：同一份输入以另一次上传为准，或它已超过规则允许的作答次数。
## Beginners' slips

reject-undecodable = 第 { $line } 行不是 UTF-8 文本。Windows 上的程序默认以系统编码（例如 GBK 或 Big5）输出。请改用“python -X utf8 solve.py”运行，或从窗口复制输出后粘贴到这里。
reject-crash = 你的程序因“{ $cause }”而崩溃，所以没有批改。请修正后再运行一次。
reject-crash-at = 你的程序在第 { $line } 行因“{ $cause }”而崩溃，所以没有批改。请修正后再运行一次。
slip-prompt = 第 { $line } 行以“{ $found }”开头，看起来是输入提示。请只输出答案：在 Python 中，input() 的括号里不要写字。
slip-letter-case = 大小写不同：“{ $found }”应为“{ $expected }”。
slip-needs-full-width = 半角的“{ $found }”应为全角的“{ $expected }”。请从题目复制。
slip-needs-half-width = 全角的“{ $found }”应为半角的“{ $expected }”。请用英文输入法输入。
submit-ignores-input = 你的程序没有读取标准输入，输出的是另一份输入的答案。如果它打开了 input.txt 之类的文件，请改成读取标准输入。
submit-same-as-sample = 你的程序的输出和样例的一样。它是不是没有读取标准输入，而是读了 input.txt 之类的文件？
answer-valid = 你的答案有效。
objective-beside-best = 它的目标值是 { $objective }，目前最佳是 { $best }。
objective-improves = 比你先前的 { $before } 更好。
objective-does-not-improve = 没有进步，所以仍以你的 { $own } 计分。
reference-plan = 系统自己的答案（不一定最好）
trait-setters = { $tag }
try-anew = 再试一次
batch-unanswered = 没有收到文件的测试点：{ $tests }。
batch-first-wrong = 第一个答错的：{ $test }
line-lacks-end = 第 { $line } 行：“{ $next }”前面少了一个换行。本题的排版也要正确。
line-has-extra-end = 第 { $line } 行：“{ $next }”前面多了一个换行。本题的排版也要正确。
line-spaces = 第 { $line } 行：“{ $next }”前面应有 { $count } 个空格，而不是 { $found } 个。本题的排版也要正确。
