## How a program failed. Reports store these ids.

program-failed = { $program } { $what }。
program-failed-saying = { $program } { $what }。它的消息：
    { $words }
tool-missing = { $program } 用 { $language } 编写，但这台机器没有 { $command }。请安装后重新启动 outjudge。
ending-does-not-compile = 无法编译
ending-compiler = 未能构建，因为编译器{ $what }
ending-exited = 以状态码 { $status } 退出
ending-aborted = 异常中止（通常是断言失败或异常未被捕获）
ending-arithmetic = 因算术错误（例如除以零）而崩溃
ending-segmentation = 因段错误而崩溃
ending-signal = 被信号 { $signal } 终止
ending-time = 使用超过 { $seconds } 秒的处理器时间（如有需要，请调高 [limits] 的 time）
ending-waiting = 在 { $seconds } 秒后仍未结束
ending-memory = 使用超过 { $limit } 的内存（如有需要，请调高 [limits] 的 memory）
ending-output = 输出超过 { $limit }（如有需要，请调高 [limits] 的 output）
ending-scratch = 写入超过 { $limit } 的文件（如有需要，请调高 [limits] 的 scratch）
ending-files = 创建超过 { $limit } 个文件
ending-processes = 启动超过 { $limit } 个进程或线程（如有需要，请调高 [limits] 的 processes）
reply-nothing = 没有任何输出，但应输出以 ok、wrong 或 score 开头的一行（testlib 的检查程序需设置 convention = "testlib"）
reply-unknown-line = 输出了“{ $line }”，但它不是以 ok、wrong 或 score 开头（来自其他评测系统的检查程序需设置 convention）
reply-not-a-number = 给的分数“{ $found }”不是有限的数
reply-credit = 给的得分比例 { $credit } 不在 0 到 1 之间
reply-line-count = 判定了 { $lines } 组，但输入有 { $cases } 组；请每组输出一行，或整个文件只输出一行
reply-not-42 = 以状态码 { $status } 退出，但 ICPC 检查程序应以 42 或 43 退出
reply-like-icpc = 以状态码 { $status } 退出（ICPC 的检查程序需设置 convention = "icpc"）
reply-not-terry = 没有输出含 score 的 JSON（{ $cause }）
prints-no-text = { $program } 输出的内容不是 UTF-8 文本。
drawing-too-large = 输出的图超过 { $limit }
not-a-drawing = 没有输出 SVG
validator-says = { $program } 不接受这份输入：{ $cause }
validator-refuses = { $program } 不接受这份输入，但没有说明原因。
generator-chooses-cases = { $program } 自行决定输出几组，因此无法指定组数。
generator-is-gone = 这道题目已经没有测试点 { $test } 的生成器。
seed-too-large = 种子必须是 0 到 { $most } 的整数。
with-seed = 种子 { $seed }
right-answer-drawn = 图中是一种正确答案。

## What contestants and staff are told of a failure

error-program-failed = 题目的程序出错
judges-program-failed = 题目的程序无法处理这份输入。请确认它符合题目的格式与范围。
input-not-made = 评测系统未能生成你的输入，已通知工作人员。这次不计入尝试次数，也没有开始倒计时。请再试一次。
trouble-cannot-run = 这台机器无法运行 { $problem } 的程序
trouble-no-input = { $at } 时无法生成 { $problem } / { $test } 的输入
trouble-unjudged = { $problem } 的检查程序无法批改 { $count } 份上传
import-during-contest = 进行中的比赛仍在使用 { $problem } 的旧版本；请重新批改这道题目，修正才会生效；新的输入或分值请到该场比赛的“修正”页应用
