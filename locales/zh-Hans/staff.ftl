## The tabs

tab-class = 班级
tab-submissions = 提交记录
tab-accounts = 账号
tab-roster = 名册
tab-problems = 题目
tab-contests = 比赛
tab-site = 网站

## The audit log

audit-command-line = （命令行）
audit-erased-account = （已删除）

## Accounts

user-erase = 删除
user-erase-question = 要永久删除 { $who } 吗？
user-erased = 已删除 { $who }。
