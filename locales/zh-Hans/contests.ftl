## The round

contests = 比赛
phase-waiting = 尚未开始
phase-running = 进行中
phase-over = 已结束
starts-in = 距离开始
time-left = 剩余时间
start = 开始
end = 结束
waiting = 比赛尚未开始。请保持本页面打开，题目会自动出现。
log-in-to-take-part = 登录参赛
not-enrolled = 你不在这场比赛的名单中，请联系管理员。
not-started = 比赛尚未开始，开始时间是 { $start }。
contest-over = 比赛已结束，无法再领取输入。
unknown-contest = 没有“{ $name }”这场比赛。现有的比赛：{ $known }。
no-contests = 没有“{ $name }”这场比赛。
practice-closed = 本题正用于比赛，练习功能关闭至 { $until }。
rules = 规则
rule-attempts = 领取输入即开始一次作答，上传并批改后结束。不是答案的文件不计次数，样例可以试做，也不计次。
rule-personal = 每次作答的输入可能不同，请每次都重新下载。
rule-timer = 领取输入后须在 { $timer }内上传，超时视为答错一次。
rule-points = 分数高者获胜；同分时，先达到该分数者排名在前。
rule-icpc = 解题数多者获胜，其次比总用时。一题的计分测试点全部通过才算解出；用时为解出时的分钟数，之前每答错一次加 20 分钟。
rule-no-feedback = 比赛结束前不公布结果。同一个测试点可以再次作答，任意一次答对即算通过。
rule-source = 每次上传答案时，须一并附上程序的源代码。
rule-freeze = 比赛结束前 { $freeze }封榜。

## Attempts

wrong-count = 答错 { $count } 次
free-trial = 试做（不计次）
take = 领取输入
take-timed = 领取输入并开始 { $timer }倒计时
attempt = 第 { $number } 次作答
upload-within = 上传输出的剩余时间
attempt-graded = 本次作答已经批改。如需再试，请领取新的输入。
attempt-ran-out = 本次作答的时间已到。现在上传仍会保留，但会标记为超时。
unknown-attempt = 找不到这次作答。
back-to-problem = 返回题目
source = 程序的源代码
source-optional = 程序的源代码（选填）
source-about = 它会和答案一起保存，供老师阅读。
source-required = 这场比赛要求每份答案附上程序的源代码（“source”字段）。尚未批改，请两者一起发送。
source-too-large = 源代码上限为 { $most } KiB。尚未批改；请发送源代码，而不是编译后的可执行文件。
struck = 已作废
struck-about = 管理员或老师已将这条提交作废，不算答对也不算答错。

## The scoreboard

scoreboard = 排行榜
scoreboard-hidden = 这场比赛的排行榜仅对工作人员开放。
frozen = 已封榜，不显示此时间之后的上传结果：
rank = 排名
contestant = 选手
solved-count = 解题数
minutes = 用时
nobody-yet = 目前还没有选手。
scoreboard-legend = ★ 最先解出 · ✗ 答错次数 · ? 尚未公布结果的上传
previous = 上一页
next = 下一页

## Durations

days = { $count } 天
hours = { $count } 小时
duration-minutes = { $count } 分钟
seconds = { $count } 秒
files-withheld = 还有使用这个测试的比赛尚未结束，输入文件和你的答案要到那时才能下载。
problem-withdrawn = 这道题目在比赛结束后已被隐藏。
closed = 已关闭
in-a-round = 比赛或作业使用中
closed-solver = 本题正用于比赛或作业，题解和“试试自己的输入”关闭至 { $until }。
closed-test = 本题正用于比赛或作业，{ $test } 的练习关闭至 { $until }。
closed-tests = 这些测试的练习关闭至 { $until }：{ $tests }。
closed-by = 以下比赛或作业关闭了本题的题解、“试试自己的输入”和固定测试，只有管理人员和负责的老师看得到：
closed-until = 至 { $until }
scoreboard-for-entrants = 这个排行榜只对选手和他们的老师开放。
until-director-closes = 老师或主办人结束它为止
guess-case-by-case = { $problem } 的 { $test } 人人输入相同，又按笔给分，每次改一笔就能不写程序试出答案。请限制每个测试数据的作答次数，例如 5 次。
guess-few-answers = { $problem } 的 { $test } 答案经常相同，一再送出同一个答案就能不写程序得分。请限制每个测试数据的作答次数，例如 1 次，或让产生器多印几笔。
entrant-has-twin = 没有加入任何人。{ $login } 在另一场比赛或作业中也有 { $problem }，直到 { $until }。两边的输入相同，其中一边会泄露另一边的答案。请改用其他题目，或排除两边都参加的人。
round-has-twin = 部分学生在另一场比赛或作业中也有 { $problem }，直到 { $until }。两边的输入相同，其中一边会泄露另一边的答案。请改用其他题目，或在那之后再布置。
bar-still-playing = 仍在作答：{ $logins }
