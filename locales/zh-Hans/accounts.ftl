## Logging in

staff = 管理
log-in = 登录
log-out = 退出登录
register = 创建账号
login = 账号
name = 姓名
password = 密码
address = 网址
forgot-password = 忘记密码？请老师或管理员帮你重置。
log-in-first = 请先登录。如果使用脚本，请以“Authorization: Bearer TOKEN”发送 API 令牌。
wrong-login = 账号或密码不正确。如果密码印在账号单上，请照原样输入。
locked = 密码错误次数过多。请等 { $count } 分钟，或请老师解除锁定。
disabled = 这个账号已停用，请联系管理员。
bad-token = 这个令牌不存在、已撤销，或账号已停用。
staff-only = 只有工作人员能执行这项操作。
admins-only = 只有管理员能执行这项操作。
not-yours = 这是别人的数据，你无权打开。
registration-closed = 本站的账号由管理员创建，请向管理员索取。
login-taken = 账号“{ $login }”已被使用。
bad-login = “{ $login }”不能作为账号。请使用最多 { $most } 个字母、数字或 . _ - @ +，并以字母或数字开头。
bad-name = “{ $name }”不能作为姓名。最多 { $most } 个字，且不能包含控制字符。
bad-password = 密码长度须为 { $least } 到 { $most } 个字符。

## Your own page

your-submissions = 你的提交记录
no-submissions = 没有提交记录。
result = 结果
older = 更早的记录
solved = 已通过
points-won = 已得 { $points } 分
earlier-verdict = 之前的结果与变更时间
change-password = 修改密码
current-password = 当前密码
new-password = 新密码（至少 8 个字符）
wrong-password = 当前密码不正确，因此没有修改。
password-changed = 密码已修改。其他设备上的登录和 API 令牌都已失效。
tokens = API 令牌
tokens-about = 令牌可以让 curl 或脚本以你的身份操作。
get-token = 请将 TOKEN 设为你的 API 令牌。
new-token = 创建令牌
token-once = 请立即复制，本站不会保存它。
revoke = 撤销
too-many-tokens = 每个账号最多 { $most } 个令牌，请先撤销一个。
session-ended = 你已退出登录，所以刚才上传的文件或表单没有保存。请登录后再提交一次。
other-account = 这个浏览器现在以 { $login } 登录，而该页面是另一个账号打开的，所以没有保存任何内容。请刷新页面后再提交一次。
login-remember = 这是我自己的电脑，14 天内保持登录
