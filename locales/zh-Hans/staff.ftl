## The tabs

tab-submissions = 提交记录
tab-accounts = 账号
tab-problems = 题目
tab-site = 网站

## The audit log

audit-command-line = （命令行）
audit-erased-account = （已删除）
audit-title = 操作记录
audit-when = 时间
audit-who = 操作者
audit-what = 内容
audit-added = 添加账号，身份为{ $role }
audit-password-reset = 重置密码
audit-passwords-reset = 重置 { $count } 位从未登录者的密码
audit-unlocked = 解除锁定
audit-role-set = 把身份设为{ $role }
audit-disabled = 停用账号
audit-enabled = 启用账号
audit-revoked = 退出所有设备并撤销令牌
audit-erased = 删除账号及其数据
audit-token-made = 创建 API 令牌
audit-roster-imported = 导入名册：{ $summary }
audit-switches-set = 自行注册：{ $registration }；免账号练习：{ $practice }

## Accounts

user-erase = 删除
user-erase-question = 要永久删除 { $who } 吗？
user-erased = 已删除 { $who }。
role = 身份
role-contestant = 参赛者
role-setter = 出题人
role-admin = 管理员
no-such-account = 没有“{ $login }”这个账号
users-search-label = 账号或姓名
users-search = 搜索
users-account = 账号
users-last-login = 上次登录
users-never = 从未登录
users-none = 没有符合的账号。
users-next = 下一页
users-is-disabled = 已停用
users-is-locked = 已锁定
user-manage = 密码与其他设置
user-add-title = 添加一个账号
user-add = 添加
user-added = 账号已添加。
user-unlock = 解除锁定
user-unlocked = 已解除 { $who } 的锁定，可以重新登录了。
user-set-role = 设置
user-role-set = { $who } 的身份已设为{ $role }。
user-disable = 停用
user-disabled = 已停用 { $who } 并使其退出登录，数据仍然保留。
user-enable = 启用
user-enabled = 已启用 { $who }，可以重新登录了。
user-revoke = 退出登录并撤销令牌
user-revoke-question = 要让 { $who } 退出登录，并撤销其所有令牌吗？
user-revoke-detail = 对方在所有设备上都会退出登录，使用令牌的脚本也会失效。密码不变。
user-revoked = 已让 { $who } 退出登录，并撤销其所有令牌。
user-erase-detail = 账号、提交记录和比赛成绩都会删除，而且无法恢复。如果只想禁止登录并保留数据，请改用“停用”。
user-left-in-log = 数据库的预写日志中还留有一份，会在服务器下次停止时清除。
user-left-in-file = 数据库文件的未使用空间可能还留有痕迹（{ $cause }），但不会进入新的备份。
user-is-yourself = 这可能让你无法再登录，所以你自己的账号必须由其他管理员或命令行来更改。

## Passwords and login slips

user-reset = 重置密码
user-reset-question = 要重置 { $who } 的密码吗？
user-reset-detail = 原来的密码、登录状态和令牌都会失效，你会得到一张新的登录单。
passwords-reset = 已重置 { $count } 个密码。
new-slips-title = 登录单不见了？
new-slips-about = 所有从未登录的参赛者都会得到新密码，旧的登录单随即失效。
new-slips = 生成新的登录单
new-slips-question = 要为 { $count } 位从未登录的参赛者换发登录单吗？
new-slips-detail = 这些账号的旧登录单会失效：{ $logins }
roster-imported = 名册已导入：{ $summary }。
slips-title = 登录单
slips-print = 打印
slips-none = 没有人得到新密码，所以没有登录单。
slips-print-now = 请现在打印此页。密码不会保存，一小时后或服务器重启后就无法再显示。
slips-local-address = 登录单上的网址只能在这台电脑上使用。请告诉全班这台电脑的网络地址，并在启动服务器时加上

## The site's switches

switch-practice = 没有账号也可以练习
switch-practice-about = 这些上传已使用 { $used }；--anonymous-budget 的上限是 { $budget }。
switch-registration = 可以自行创建账号
switch-open = 开放
switch-closed = 关闭
switches-save = 保存
switches-saved = 设置已保存。
test-clock = 已设置 OUTJUDGE_TEST_CLOCK，本站的时间可能不是真的。正式使用时，请取消这项设置再启动。
grid-left-out = 另有 { $count } 道较少人尝试的题目未显示。
tab-today = 今天
tab-library = 题库
group-members = 成员
today-nothing = 目前没有进行中的作业或比赛。
today-begun = { $total } 人中有 { $begun } 人已开始
today-questions = { $count } 个提问等候回复
today-devices = { $count } 台设备被拒绝
today-coming = 即将开始
today-ended = 最近结束
users-teachers-about = 要指定老师，请在“人员”打开群组，把对方加为老师。任何账号都可以当老师。
