## In the contest file and the staff form

contest-attempts = 每个测试点的作答次数（选填）
contest-cooldown = 答错后的冷却时间（选填）
contest-one-verdict = 合并批改
contest-one-verdict-false = 每个测试点单独批改
contest-one-verdict-true = 整题只给一个结果
contest-bad-attempts = “{ $typed }”不是 1 到 { $most } 的整数；不限次数请留空。
contest-one-verdict-objective = { $problem } 依答案的好坏计分，不能整题合并批改；请改为限制作答次数
warning-guessable = { $problem } 靠猜就能得分：测试点的答案只有 { $answers } 种，不写程序，试 { $guesses } 次就能拿到分数。{ $remedy }
remedy-one-verdict = 请改为整题合并批改，或把每个测试数据的作答次数限制为 1 次。
remedy-attempts = 请把作答次数限制得比这更少，或增加测试数据。

## Tries and cooldowns

tries-left = 还可以作答 { $count } 次
tries-none-left = 作答次数已用完。
tries-spent = 这个测试点的作答次数已经用完。
try-again-in = 距离可以再次作答
cooling-down = 这场比赛的两次作答之间有冷却时间。{ $seconds } 秒后（{ $until }）可以再次作答这个测试点。

## One verdict

sending-about = 请把这些输入的答案一起上传（zip 或多个文件），它们只会得到一个结果。
sending-worth = 全对才得 { $points } 分
sending-batch = 计分测试点共用一个结果。每一行显示的是整份上传的结果，不是该文件本身的结果。
sending-right = 一起上传的答案全部正确。
sending-wrong = 一起上传的答案中至少有一份错误。
sending-incomplete = 这些测试点只给一个结果，请把它们的答案一起上传（zip 或多个文件）。这次没有批改，也不计次。缺少答案的测试点：{ $tests }。
sending-set-aside = { $refusal }文件“{ $file }”未使用：{ $cause }
sending-unusable = { $test } 的文件不是答案，因此这次没有批改，也不计次。{ $cause }
sending-overtaken = 批改期间你的输入已更换，这次不计次。请重新下载输入并上传答案。

## The rules on the contest's page

rule-example = 例：
rule-title-attempt = 作答
rule-title-inputs = 输入
rule-title-one-verdict = 合并批改
rule-title-tries = 作答次数
rule-title-cooldown = 冷却时间
rule-title-timer = 作答限时
rule-title-feedback = 反馈
rule-title-ranking = 排名
rule-title-penalty = 罚时
rule-title-freeze = 封榜
rule-title-source = 源代码
rule-one-verdict = 一题的计分测试点须一起领取、一起上传，只会得到一个结果。全对才得分，不同次上传答对的部分不会累计。
example-one-verdict = “{ $problem }”有 { $tests } 个计分测试点。答对 { $right } 个得 0 分；同一次上传 { $tests } 个全对，得 { $points } 分。
example-one-verdict-any = 只错一个测试点也是 0 分；同一次上传全部答对，才得到整题的分数。
rule-tries = 每个测试点最多批改 { $count } 次。超时、不是答案或未能批改的文件不计次。
rule-tries-sending = 每题最多批改 { $count } 次。超时、不完整或未能批改的上传不计次。
example-tries = 先传了一个空文件，再传一个错误答案。只有后者计次，{ $most } 次中还剩 { $left } 次。
rule-scope-test = 个测试点
rule-scope-problem = 题
rule-cooldown = 批改后若未通过，须等 { $wait }才能再次作答同一{ $scope }，期间可以作答其他部分。
rule-cooldown-always = 每次批改后不论对错，都须等 { $wait }才能再次作答同一{ $scope }，期间可以作答其他部分。
example-cooldown = 开赛后 { $sent }提交错误答案，开赛后 { $again }起可以再试。
example-cooldown-past-end = 开赛后 { $sent }提交错误答案，冷却结束前比赛就已结束。
example-timer = 开赛后 { $taken }领取输入，须在开赛后 { $due }之前上传完毕。
rule-feedback-verdict = 上传后立即看到结果，比赛结束后才能看到原因。
example-feedback-verdict = 错了一组时只会看到“答案错误”；最快要等 { $length }的比赛结束，才知道是哪一组。
rule-feedback-cases = 上传后立即看到结果，以及答对几组。
example-feedback-cases = 十组错一组时会看到 10 组中答对 9 组；最快要等 { $length }的比赛结束，才知道是哪一组。
rule-feedback-full = 上传后立即看到结果和原因。
example-feedback-full = 错了一组时，会看到是哪一组，以及正确的输出。
rule-feedback-sending = 上传后立即看到整题的结果，但不会得知哪些测试点答对。
example-feedback-sending = 只错一个测试点和全部答错，看到的都是“答案错误”。
example-no-feedback = 开赛后 { $sent }上传的答案，在剩下的 { $wait }内都只显示“已收到”。
example-points = 你和对手最后都得 { $points } 分。你在开赛后 { $early }达到，对手在开赛后 { $late }达到，所以你的名次在前。
example-equal-points = 你和对手最后同分。你在开赛后 { $early }达到，对手在开赛后 { $late }达到，所以你的名次在前。
example-icpc = 你和对手都一次解出一题。你在开赛后 { $early }解出，对手在开赛后 { $late }解出，所以你的名次在前。
rule-penalty = 每答错一次，该题的时间加 { $each } 分钟；最后没解出的题目不计。
example-penalty = 答错 { $count } 次后，在第 { $minute } 分钟解出，该题的时间是 { $minute } + { $count } × { $each } = { $total } 分钟。
rule-no-penalty = 答错不扣分，也不加时间。
example-no-penalty = 不论之前答错几次，第 { $minute } 分钟得到的分数都完整计入，时间也就是那一分钟。
example-freeze = 开赛后 { $begins }起的上传照常计分，但在管理员解除封榜前，排行榜上只显示“?”。
example-freeze-whole = 所有上传照常计分，但在管理员解除封榜前，排行榜上只显示“?”。
contest-one-verdict-required = { $problem } 有一个没有分值、却是其他组前提的测试点；请为它设置分值，或不要采用全对才得分。
warning-objective-under-icpc = { $problem } 按答案的优劣计分，但在 ICPC 排名下任何合法答案都算解出；请改用分数排名。
rule-title-cases = 部分得分
rule-cases = 有些测试点按答对的组数给分，每个测试点以你最好的一次上传计分。
example-cases = 六组中答对五组，60 分可得 50 分。
rule-title-objective = 优化类测试点
rule-objective = 这类测试点与其他规则不同：每个人的输入相同，没有倒计时，也可以一直上传，以你最好的答案计分。若分数是与全场最佳比较，别人找到更好的答案时，你的分数会下降。
example-objective = 若越短越好，你的 30 对上最佳的 20，60 分可得 40 分；有人找到 15 之后，就剩 30 分。
warning-cases-guessable = { $problem } 按笔给分，而 { $test } 有 { $percent }% 的答案相同，重复这个答案就能不写程序拿到这部分分数。请改为整题合并批改，或请出题者把这个测试数据改成全对才给分。
warning-objective-is-untimed = { $problem } 中有目标值的测试点不受作答时限限制：比赛结束前都可以继续改进。
rule-title-shared = 大家共用的输入
rule-feedback-shared = 提交后立即看到结果。下一次作答用的是同一份输入，所以在还能得分的期间，不会告诉你哪几组错了。
example-feedback-shared = 错一组就只会看到“答案错误”。可以用样例试试程序，看看错在哪里。
rule-title-runs = 多份输入
rule-runs = 有些测试点会用好几份输入测试你的程序。它们一起领取、一起提交，算作答一次，而且必须全部答对。
runs-are-generated = { $test } 的每份输入都来自生成器。请修改题目文件夹，或给新测试点取另一个名称。
