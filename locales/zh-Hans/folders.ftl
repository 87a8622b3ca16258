## Reading a problem folder

no-manifest = 找不到题目。支持题目文件夹（problem.toml），ICPC、DOMjudge、Polygon、Hydro、ZeroJudge、CMS 和 Terry 的题目包，以及 1.in 配 1.out 这类成对的文件
manifest-key = { $file } 第 { $line } 行，{ $key }
manifest-curly-quotes = 这一行用了弯引号，请改用直引号 "
manifest-file-missing = 文件夹里没有“{ $path }”这个文件
manifest-file-case = 文件夹里没有“{ $path }”，只有“{ $namesake }”；大小写必须一致
manifest-not-a-program = “{ $path }”不是程序；请直接写 .py、.cpp、.c、.java、.rs 或 .sh 文件的名称，前面不要加命令
manifest-choice = “{ $word }”不在可用的值之中：{ $known }
manifest-translations = 请用引号写 1 到 { $most } 个字的文本，或为每种语言各写一份，例如 {"{"} en = "…", zh-Hans = "…" {"}"}
manifest-checker = 请写成 "check.py" 或 {"{"} program = "check.cpp", convention = "testlib" {"}"}
manifest-compare-and-checker = checker 与 compare 只能二选一
manifest-name = “{ $name }”不能用作名称；请使用英文字母、数字、- 和 _
manifest-twice = { $name } 重复出现
manifest-too-many = 一道题目最多只能有 { $most } 个
manifest-test-count = 一道题目要有 1 到 { $most } 个测试点
manifest-limit = 请写成 { $example } 这样的值，最多 { $most }
manifest-file-or-generator = 每个测试点必须有 file 或 generator 其中之一
manifest-generator = 请写出程序与参数，例如 "gen.py {"{"}seed{"}"} 100"，引号必须成对
manifest-no-answer = 无从得知这个测试点的正确答案；请加入 { $path }、solver 或 checker
manifest-no-solver = 用生成器的测试点需要 solver 或 checker
sources-too-large = 程序与其他文件合计超过 { $limit }；最大的是“{ $largest }”
pages-same-language = { $one } 与 { $other } 的语言相同，请只留一份
test-has-no-points = 测试点 { $test } 没有写 points，因此是 0 分
file-ignored = { $path } 不会被使用；如要使用，请改名为 { $name }
solver-prompts = { $program } 第 { $line } 行：input("…") 的提示文字会被输出，成为标准答案的一部分；请改成 input()
manifest-backslash = 路径请用 /，不要用 \
manifest-key-too-low = 这个设置属于整道题目，请移到第一个 [[tests]] 之前
manifest-points = 请写数字，不要加引号
on-input = 输入的开头是“{ $start }”
no-statement = 没有题面；请加入 { $path }
image-missing = 题面旁找不到图片“{ $image }”，因此略过
formula-as-typed = 公式“{ $formula }”无法转换，将照原样显示
statement-as-source = { $language } 题面以 LaTeX 源码显示（{ $cause }）；加入 { $file } 后重新导入即可正常显示
statement-loses = { $path }：{ $command } 的内容无法显示；请加入 PDF

## Verifying a problem

step-building = 正在构建 { $program }
step-verifying = 正在试运行测试点 { $test }
step-storing = 正在保存测试点 { $test }
check-builds = 每个程序都能构建
check-inputs = 输入都合法，也都有答案
check-seeds = 同一个种子结果相同，不同种子结果不同
check-checker = 检查程序接受标准答案，也能应付错乱的上传
check-cases = 输入与答案能逐组对应
check-drawer = 绘图程序画得出图
check-mistakes = 每个计分测试点都能发现每一种错误
check-limits = 程序都在限制之内
check-failed = “{ $check }”这项检查未通过
test-named = 测试点 { $test }
test-with-seed = 测试点 { $test }，种子 { $seed }
generator-prints-nothing = { $program } 没有任何输出；输入文件的内容要写到标准输出，而不是写入文件
seed-does-not-repeat = { $program } 用同一个种子输出了两份不同的输入。请用 {"{"}seed{"}"} 设置随机数种子，且不要依赖时间或集合的顺序
seeds-do-not-differ = { $program } 用三个种子输出的 { $test } 输入都一样，选手就能互传答案。请用该参数设置随机数种子
generator-takes-no-seed = { $test } 的生成器没有收到 {"{"}seed{"}"}，因此每个人的输入都一样
answers-do-not-differ = { $test } 的三份输入答案都一样，选手可能互传答案
answer-is-empty = { $test } 的答案是空的
jurys-answer = 标准答案
solvers-output = 标准程序的输出
answer-within-file = 它在整个文件中的答案
output-of = { $program } 的输出
not-accepted = { $what }未被接受。{ $why }
upload-empty = 空白的上传
upload-cut-short = 只有前半段的上传
upload-garbage = 以文字取代数字的上传
upload-huge-numbers = 数字全是 1999999999 的上传
checker-accepts-anything = 检查程序竟然接受了它
marks-without-answers = { $test } 的输入有分组标记，但答案是整体比较；设置 answers = "lines" 或 "labelled" 才能指出哪几组有错
answer-has-no-cases = 答案无法按 answers 的设置分成各组
case-counts-differ = 输入有 { $marked } 个分组标记（%%），但答案有 { $answered } 组
case-alone = 把第 { $case } 组单独作为输入时（请检查 count_first 与 last_line）
mistake-survives = 错误 { $mistake }（{ $program }）竟然通过了。请让生成器无论种子为何，都输出一组能发现它的数据
mistake-crashes = 错误 { $mistake } 的程序在 { $test } 上无法跑完，因此无法给出它的提示：{ $how }
near-time-limit = { $program } 用了 { $seconds } 秒（上限 { $limit } 秒），换个种子或较慢的机器就可能失败；请调高 [limits] 的 time
check-own-answers = 检查程序能处理题目包自己的答案
runs-count = 请填 1 到 { $most } 的整数。
runs-unfit = 一个测试点的每一次运行都必须正确，所以它不能是样例、不能属于分组，也不能另定计分方式。
runs-need-seed = 每次运行都需要不同的输入。请给这个测试点一个使用 { "{seed}" } 的生成器。
mistake-survives-runs = 错误解法 { $mistake }（{ $program }）通过了每一次运行。请增加 runs，或让生成器更常生成能抓出它的情况。
starter-unfit = 所有人都会看到起始代码，所以请另外给它一个 Python 文件，不要用题目的任何程序。
