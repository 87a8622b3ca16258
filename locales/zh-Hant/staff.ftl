## The tabs

tab-class = 班級
tab-submissions = 提交紀錄
tab-accounts = 帳號
tab-roster = 名冊
tab-problems = 題目
tab-contests = 比賽
tab-site = 網站

## The audit log

audit-command-line = （命令列）
audit-erased-account = （已刪除）

## Accounts

user-erase = 刪除
user-erase-question = 要永久刪除 { $who } 嗎？
user-erased = 已刪除 { $who }。
