## Every page

verbatim = { $text }
skip = 跳到主要内容
site = 网站导航
language = 语言
copy = 复制
copied = 已复制

## Problems

problems = 题目
tagline = 程序你来跑，答案我们批改。
how-download = 阅读题目。
how-run = 直接在页面上写 Python，或在自己的电脑上用任何编程语言。
how-upload = 提交答案。答错时，我们会告诉你错在哪里、为什么。
test-count = { $count } 个测试点
case-count = { $count } 组
point-count = { $points } 分
sample = 样例
input = 输入
output = 输出
test = 测试点
points = 分值
size = 大小
download = 下载
download-an-input = 下载输入文件
run-your-program = 运行你的程序
show-commands = 可复制的命令
all-in-one = 一行完成下载、运行和上传
upload-your-output = 上传你的输出
choose-or-drop = 选择文件，或拖放到这里
submit = 提交
stuck = 没有思路？
editorial = 题解
read-editorial = 阅读题解（会透露解法）

## Your own input

try-own = 试试自己的输入
try-own-about = 输入自己的数据（上限 1 MiB），即可看到正确的输出。
your-input = 你的输入
your-output-optional = 你的输出，用于对比（选填）
solve-it = 求解
reference-output = 正确的输出
case-of = 第 { $case } 组（共 { $total } 组）

## Results

upload-another = 再次上传
download-current = 下载当前的输入文件
file = 文件
received = 接收时间

## Errors

back-to-problems = 返回题目列表
error-invalid = 无法处理
error-forbidden = 当前无法访问
error-not-found = 未找到
error-too-large = 文件太大
error-too-often = 操作太频繁
error-unavailable = 系统繁忙
error-internal = 系统出错了
unknown-page = 这个网址没有对应的页面。
unknown-problem = 没有“{ $name }”这道题目。现有的题目：{ $known }。
unknown-test = 没有“{ $name }”这个测试点。现有的测试点：{ $known }。
unknown-submission = 找不到这条提交。请确认网址是否完整。
no-editorial = 这道题目没有题解。
too-large = 大小上限是 { $limit }（{ $bytes } 字节），这份超出了。请确认文件没选错，程序也没有无休止地输出。
too-many-files = 一次最多只能发送 { $most } 个文件。
too-often = 请求太频繁，请在 { $count } 秒后重试。
no-answer = 表单中没有答案。请用“answer”字段发送文件，或用“text”字段发送粘贴的输出。
not-a-form = 这个网址只接受 multipart/form-data 格式的表单。
upload-broken = 上传的内容不完整（{ $cause }），尚未批改，请重新发送。
bad-request = 无法解析这个请求：{ $cause }
wrong-method = 这个网址不接受这种请求。请返回上一页，使用页面上的表单或链接。
cross-site = 这个请求来自其他网站，因此被拒绝。请使用本系统的页面。
try-again = 系统目前繁忙，或暂时无法访问数据。这不会算作错误，请过几秒重试。
our-fault = 这是系统的问题，不会影响你的成绩。请重试；如果一直如此，请通知管理员。
error-full = 存储空间已满
anonymous-budget = 未登录用户可用的上传空间已经用完。请登录，或请管理员增加空间。
two-answers = 表单中同时有文件和粘贴的文本，因此没有批改。请返回上一页，只保留其中一种。
no-solver = 本题没有内置的标准程序，无法求解自定义的输入。
not-json = 请发送像 { $example } 这样的 JSON。收到的内容不符：{ $cause }
client-title = 一条命令交完所有测试
client-about = 需要你的电脑上有 outjudge 程序。请把 ./solve 换成启动你程序的命令，例如 python solve.py。
client-login = 只需一次
client-submit = 先试样例，再逐个提交
download-keep = 如果浏览器提示下载不安全，请选“保留”。没有 HTTPS 的网站都会这样。
deleted-meanwhile = 这项操作需要的内容刚被删除，所以没有保存任何东西。请重新加载页面。
answer-has-no-name = 这份答案没有文件名，无法判断属于哪个测试。请选择测试后再提交一次。
paste-output = 粘贴程序的输出
or-choose = 或选择文件，也可以拖到这里
run-about = 请在自己的电脑上把输入交给你的程序。
jump-to-tests = 前往作答
download-input = 下载输入文件
send-an-answer = 提交答案
input-needs-taking = 这个测试点的输入必须先领取。请使用题目页上的按钮。
runs-of = { $count } 份输入，全部答对才得分
## The editor's frame. What its script says is in editor.ftl.

lead-choice = 作答方式
lead-editor = 在这里写 Python
lead-files = 使用文件
workplace-run = 运行
workplace-hand-in = 提交评测
workplace-stop = 停止
workplace-typed = 用自己写的输入运行
workplace-keys = Ctrl+Enter 运行，Ctrl+Shift+Enter 提交评测。先按 Esc 再按 Tab 可离开编辑器。
workplace-licences = 许可证
no-editor = 这个评测系统构建时没有 Node.js，所以页面上没有 Python 编辑器。请改用发行的压缩包，或安装 Node.js 20 及以上的版本后重新构建。
