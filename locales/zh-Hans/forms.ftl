## Every form

error-at = { $place }：{ $cause }
form-cancel = 取消
form-kept-until = 此页面的网址可以使用到
form-result-expired = 此页面已不再保留。表单的结果会保留一小时；服务器重启或空间不足时会提前清除。
form-question-expired = 这项确认已经失效，所以没有做任何更改。请重新提交表单。
form-not-encoded = 请以表单提交字段，类型为 application/x-www-form-urlencoded。

## Pages that update themselves

live-away = 服务器没有响应，此页面可能不是最新的。正在持续重试。
live-refused = 此页面已无法自动更新。请刷新；可能需要重新登录。

## Your own account

account-registered = 账号已创建，你已经登录。
back-to-account = 返回你的账号
token-new = 你的新令牌
token-revoke-question = 要撤销 { $made } 创建的令牌吗？
token-revoke-detail = 使用这个令牌的脚本会立即失效。
token-revoked = 令牌已撤销。

## Work that takes a while

job-working = 处理中…
job-about = 本页会自动更新，完成后会转到结果。离开本页也不会中断。
job-see-progress = 仍在进行：查看进度
job-see-result = 已结束：查看结果
job-expired = { form-result-expired }如果这是重新批改或导入，重做之前请先看看已经完成了哪些。
form-result-erased = 之后有账号被删除，所以这个页面已不再保留。请重新提交表单。
form-clash = 你打开这个页面后，有人把这一栏改成了“{ $value }”，所以没有保存。再保存一次就会用你的内容替换。
form-emptied = 你打开这个页面后，有人清空了这一栏，所以没有保存。再保存一次就会改用你的内容。
form-outdated = 你打开这个页面后，有人做了改动，所以没有执行。现在显示的是最新内容；如果仍要执行，请再试一次。
