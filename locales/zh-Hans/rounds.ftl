round-key-missing = 这一项必须填写
round-needs-problem = 请至少选一道题目
round-rule-settled = 已经有人领取输入，这一项不能再更改
round-privacy-fixed = 是否只让群组知道这场比赛，在第一次保存时就已决定
round-new = 指派作业或比赛
test-new = 安排课堂测验
purpose = 用途
purpose-test = 课堂测验
purpose-olympiad = 信息学竞赛
purpose-optimisation = 优化竞赛
purpose-homework-about = 有截止时间。学生会知道错在哪里，重试不扣分。
purpose-test-about = 一节课的长度。每位学生只用一台电脑，并提交程序。
purpose-olympiad-about = 为时数小时，计分并有排行榜。
purpose-optimisation-about = 所有人的输入相同，答案最好的人获胜。
round-length = 时间长度，例如 45分 或 3小时
round-no-groups = 还没有群组，请先导入名册。
round-address = 网址中的代号（可不填）
round-address-taken = 已有别的比赛使用这个代号；请换一个，或留空
round-private = 谁知道这场比赛
round-private-false = 所有人
round-private-true = 只有它的群组
round-saved = 已保存“{ $title }”，时间从 { $start } 到 { $end }。
fold-inputs = 输入与反馈
fold-tries = 作答次数与限时
fold-own-work = 队伍、设备与程序
fold-board = 排行榜与排名
fold-details = 说明、时区与网址
picker-search = 依名称搜索题目
picker-up = 上移
picker-down = 下移
picker-none = 没有符合的题目。
picker-write = 撰写或导入题目。
summary-title = 保存后会怎样
summary-show = 看看保存后会怎样
summary-lacks = 保存之前还需要处理：
summary-for-groups = { $groups } 会拿到：{ $problems }。
summary-for-enrolled = 保存后由你加入的参赛者会拿到：{ $problems }。
summary-starts-now = 保存后立刻开始。
summary-starts = 开始时间是 { $start }。
summary-due = 截止时间是 { $end }。
summary-ends = 为时 { $length }，到 { $end } 结束。
summary-late = 之后 { $length } 内迟交，可得 { $percent }% 的分数。
summary-window = 在这段时间内，每人按下“开始”后有 { $length }。
summary-personal = 只要题目能产生输入，每次作答的输入都不同。
summary-shared = 所有人的输入都相同。
summary-feedback-full = 答错时会说明原因。
summary-feedback-cases = 会告知答对几笔。
summary-feedback-verdict = 只告知对或错。
summary-feedback-none = 结束前不公布对错。
summary-tries = 每个测试数据可作答 { $most } 次。
summary-timer = 领取输入后须在 { $length } 内作答。
summary-source = 每次作答都要附上程序。
summary-board-hidden = 学生看不到排行榜。
summary-board-entrants = 参赛者可以在排行榜上看到彼此。
summary-board-public = 任何人都能看到排行榜，不需要账号。
summary-private = 其他人看不到；结束之前，网站不会向任何人透露答案。
summary-public = 它会列在首页，并公开其中隐藏的题目；答案到结束后才开放。
round-field = { $key ->
    [title] 名称
    [problems] 题目
    [groups] 群组
    [start] 开始时间
    [end] 截止时间
    [duration] 时间长度
    [timezone] 时区
    [slug] 代号
    [opens] 开放时间
    [opens_every] 开放时间
    [feedback] 反馈
    [teams] 队伍
    [late] 迟交期间
    [late_credit] 迟交分数比例
    [inputs] 输入方式
    [one_verdict] 批改方式
    [attempts] 作答次数
    [cooldown] 冷却时间
    [timer] 作答限时
    [window] 作答时段
    [freeze] 冻结时间
    [awards] 奖项
    [networks] 网络
    [description] 说明
   *[other] 规则
}：
preview-link = 以学生的角度预览
preview-about = 这是学生开始作答后看到的画面。你可以阅读全部内容，也可以运行范例。
preview-plays-nothing = 你是这场的老师而不是参赛者，所以不能领取输入或提交。
round-devices = 设备
round-devices-any = 不限
round-devices-one = 每人限一台
round-networks = 只限这些网络（可不填）
round-own-address = 评测系统看到你这台电脑的地址是 { $address }。
round-bad-network = “{ $typed }”不是网络地址；请写成 192.168.1.0/24（代表 192.168.1.0 到 192.168.1.255），或填单一地址
round-too-many-networks = 最多只能填 { $most } 个网络
summary-one-device = 每人只能用一个浏览器；需要换电脑时，你按一个按钮就能放行。
summary-networks = 只能从 { $networks } 作答。
rule-one-device = 你第一次打开题目所用的浏览器或终端机，就是唯一能作答的设备。需要更换时请找老师。
rule-title-place = 地点
rule-networks = 只能从老师指定的电脑作答。
device-refused = 这场只能用一台设备，而你的账号已在别的设备上作答。请老师放行这一台。
network-refused = 这场不能从你目前的网络（{ $address }）作答。请改用学校的网络，或请老师放行这台设备。
device-waits = 这台设备需要等候放行
device-waits-about = 老师看得到你正在等候。请不要关闭这个页面，放行后会自动继续。
devices-refused = 被拒绝的设备
device-browser = 位于 { $address } 的浏览器。
device-token = 位于 { $address } 的终端机。
device-other = 正在作答的设备位于 { $address }。
device-outside = 它不在允许的网络内。
device-release = 放行
device-was-released = 已放行
device-was-refused = 已拒绝
room-released = 已放行 { $who } 的这台设备。
ruling-released = 放行了一台设备
device-moved = 它也曾从 { $address } 作答。
summary-played-problems = { $problems } 以前出过，所以那一场的学生已经看过。
summary-public-problems = 学生事先就能读到 { $problems }，也会在题目页看到练习受限到何时。若要保密，请使用隐藏的题目。
