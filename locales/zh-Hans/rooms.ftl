## The contest file and its form

contest-key = { $key ->
    [slug] 代号
    [title] 名称
    [start] 开始时间
    [timezone] 时区
    [duration] 时长
    [problems] 题目
    [ranking] 排名方式
    [inputs] 输入方式
    [feedback] 反馈
    [source] 源代码
    [timer] 作答限时
    [freeze] 封榜时间
    [scoreboard] 排行榜
    [attempts] 作答次数
    [cooldown] 冷却时间
    [one_verdict] 合并批改
    [end] 结束时间
    [kind] 种类
    [groups] 群组
    [description] 说明
    [late] 迟交期间
    [late_credit] 迟交分数比例
    [window] 作答时段
    [awards] 奖项
    [public_names] 公开显示
    [private] 谁知道这场比赛
    [one_device] 设备
    [networks] 网络
   *[other] { $key }
}
contest-key-list = { $list }、{ $next }
contest-file-not-text = 第 { $line } 行不是 UTF-8 文本，请将文件保存为 UTF-8
contest-bad-slug = “{ $typed }”不能用作比赛代号：请用最多 { $most } 个英文字母、数字和 . _ -，并以字母或数字开头。
contest-title-too-long = 最多 { $most } 个字。
contest-unknown-zone = 没有“{ $typed }”这个时区，请写成“Asia/Shanghai”或“UTC”的形式。
contest-problems-once = 请列出题目，每题只写一次。
contest-freeze-too-long = 比整场比赛还长。
contest-unknown-choice = “{ $typed }”不是可用的选项：{ $known }。
contest-slug-too-like = “{ $slug }”和现有的比赛“{ $other }”太像；如需修改那一场，请写成完全相同。
contest-problems-fixed = 已经有参赛者开始计时，所以不能更改题目
contest-start-fixed = 已经有人领取输入，开始时间不能晚于 { $first }
start-unreadable = 无法识别“{ $typed }”。请写成“2027-01-09 13:00”的形式，年份在最前面。
start-needs-zone = “{ $typed }”没有时差，所以请填写时区，例如“Asia/Shanghai”。
start-other-offset = “{ $typed }”的时差是 { $offset }，但 { $zone } 当时是 { $own }。请只填开始时间，长度填在“时长”。
start-could-be-span = “{ $typed }”可能是一段时间，也可能带有时差 { $offset }。请只填开始时间，长度填在“时长”，并填写时区。
start-skipped = { $zone } 因时钟拨快而没有“{ $typed }”这个时刻，请选别的时间。
start-twice = { $zone } 因时钟拨回，“{ $typed }”会出现两次。请加上时差 { $before } 或 { $after } 来指明。
bad-duration = “{ $typed }”不是一年以内的时间长度。请加上单位，例如“45m”（45 分钟）、“1h 30m”或“2d”（2 天）。
contest-edit = 修改“{ $title }”
contest-column = 比赛
contest-title = 名称
contest-start = 开始时间
contest-timezone = 时区
contest-ranking = 排名方式
contest-ranking-points = 按分数
contest-ranking-icpc = ICPC：先比解题数，再比用时
contest-inputs = 输入方式
contest-inputs-personal = 每次作答都不同
contest-inputs-shared = 所有人都相同
contest-feedback = 反馈
contest-feedback-verdict = 只说对或错
contest-feedback-cases = 答对几组
contest-feedback-full = 完整说明
contest-feedback-none = 结束前不公布
contest-timer = 每次作答限时（选填）
contest-freeze = 结束前多久封榜（选填）
contest-source = 源代码
contest-source-optional = 选填
contest-source-required = 必须附上
contest-scoreboard-public = 公开
contest-scoreboard-hidden = 仅限工作人员
contest-save = 保存

## Warnings to the director

warning-public-solver = { $problem } 是内置题目：任何有 outjudge 可执行文件的人都能用 `outjudge solve` 解出它的输入。
warning-inputs-were-public = { $problem } 的这些输入曾经公开，选手可能已经有答案：{ $tests }。
warning-inputs-are-shared = { $problem } 有些输入无法自动生成，所以所有人拿到的都相同。
warning-reopened = 比赛因此重新开放，但练习功能和完整说明从 { $closed } 起就已开放。
warning-already-over = 这场比赛已经结束，请检查开始时间。

## Lines that commands print and the audit log stores

contest-log-created = 创建比赛 { $round }：{ $start } 至 { $end }
contest-log-updated = 更改比赛 { $round } 的{ $keys }：{ $start } 至 { $end }
contest-log-unchanged = 保存比赛 { $round }，没有更改：{ $start } 至 { $end }
ruling-in-contest = { $round }：{ $action }
ruling-with-warning = { $action }。{ $warning }
ruling-enrolled = 加入 { $count } 名选手
ruling-extended = 为{ $whom }延长 { $time }，结束时间为 { $end }
ruling-shortened = 收回{ $whom }的延长时间 { $time }，结束时间为 { $end }
ruling-for-one = 一名选手
ruling-for-all = 所有人
ruling-struck = 取消一名选手的资格
ruling-restored = 恢复一名选手的资格
ruling-announced = 发布公告
ruling-unfroze = 解除封榜
ruling-not-frozen = 排行榜没有封榜，所以没有任何更改
ruling-struck-submission = 作废提交 { $id }
ruling-restored-submission = 恢复提交 { $id }
ruling-admitted = 受理超时的提交 { $id }

## The room

room = 现场
room-link = 管理现场
room-edit = 修改规则
room-grid-csv = 下载作答总表（CSV）
room-results-csv = 下载成绩（CSV）
room-frozen = 排行榜已封榜。
room-flagged = 超时的上传，以及别人输入的答案
room-announcement = 公告
room-announce = 发布
room-announced = 公告已显示在比赛页面上。
room-extra-time = 延长时间
room-everyone = 所有人
room-extend = 延长
room-extended = 已延长 { $time }（{ $whom }），结束时间改为 { $end }。
room-shortened = 已收回 { $time }（{ $whom }），结束时间改为 { $end }。
room-nothing-to-take-back = 只能收回延长过的时间，而目前没有延长。如需提前结束，请修改比赛的时长。
room-too-much-taken-back = 只能收回延长过的时间，而目前只延长了 { $given }。如需提前结束，请修改比赛的时长。
room-logins = 账号（可填多个）
room-enroll = 加入比赛
room-enroll-all = 全部加入
room-enrolled = 新加入了 { $count } 名选手。
room-no-logins = 请至少填一个账号，或点“全部加入”。
room-not-enrolled = “{ $login }”不在这场比赛的名单中。
room-strike = 取消资格
room-restore = 恢复资格
room-strike-question = 要取消 { $login } 在 { $round } 的资格吗？
room-struck = 已取消 { $login } 的资格。
room-restored = 已恢复 { $login } 的资格。
room-unfreeze = 解除封榜
room-unfreeze-question = 比赛还没结束，要解除 { $round } 的封榜吗？
room-unfreeze-detail = 还在作答的选手会看到真实的排名，而且无法撤销。
room-unfrozen = 已解除封榜。
room-not-frozen = 排行榜没有封榜，所以没有任何更改。
room-see-through = 查看真实排名
room-true-standings = 这是真实的排名，选手可能还看不到。

## Ruling on one submission

room-admit = 受理并批改
room-admitted = 已受理并批改这份上传，按送达的时间计算。
room-not-late = 这条提交不是超时的提交。
room-attempt-graded = 本次作答已经有一份批改过的上传。
room-not-in-contest = 只有比赛中的提交可以作废。
room-strike-submission = 作废这条提交
room-restore-submission = 恢复这条提交
room-strike-submission-question = 要作废 { $login } 对 { $test } 的提交吗？
room-strike-submission-detail = 在恢复之前，它不算答对也不算答错。
room-submission-struck = 这条提交已作废。
room-submission-restored = 这条提交已恢复计算。
room-copied-from = 这是 { $login } 个人输入的正确答案。

## The class's grid, and lists of submissions

class-csv = 下载 CSV
class-mistakes = 最近最常见的错误
class-people = 人数
class-mistake = 错误，以及学生得到的提示
grid-struck = 已取消资格
grid-never = 从未登录
grid-solved = 已解出
grid-empty = 还没有人。管理员可以导入名册。
grid-empty-contest = 还没有人。管理员可以在这里加入账号，或导入名册。
list-who = 提交者
list-no-account = 未登录
list-copied = 别人的答案
list-any = 不限
list-diagnosis = 错误类型
list-filter = 筛选
contest-scoreboard-entrants = 选手和他们的老师
end-missed = 请延长或结束
room-end-missed = 结束时服务器没有在运行，所以答案仍未公开。你可以延长来补回损失的时间，或按“结束”公开答案。
room-close = 结束
room-closed = 已经结束。
ruling-closed = 已结束
room-close-too-early = 它会进行到 { $end }，现在还不能结束。
room-reopen-question = “{ $title }”已经结束，还要延长吗？
room-reopen-detail = 从 { $closed } 起，答案可能已被看过。
team-joiner-is-special = { $login } 有延长时间或属于非正式参赛，加入队伍后不会沿用。请先取消，组好队伍后再设置一次。
