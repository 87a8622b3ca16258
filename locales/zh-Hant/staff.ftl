## The tabs

tab-submissions = 提交紀錄
tab-accounts = 帳號
tab-problems = 題目
tab-site = 網站

## The audit log

audit-command-line = （命令列）
audit-erased-account = （已刪除）
audit-title = 操作紀錄
audit-when = 時間
audit-who = 操作者
audit-what = 內容
audit-added = 新增帳號，身分為{ $role }
audit-password-reset = 重設密碼
audit-passwords-reset = 重設 { $count } 位從未登入者的密碼
audit-unlocked = 解除鎖定
audit-role-set = 把身分設為{ $role }
audit-disabled = 停用帳號
audit-enabled = 啟用帳號
audit-revoked = 登出所有裝置並撤銷權杖
audit-erased = 刪除帳號及其資料
audit-token-made = 建立 API 權杖
audit-roster-imported = 匯入名冊：{ $summary }
audit-switches-set = 自行註冊：{ $registration }；免帳號練習：{ $practice }

## Accounts

user-erase = 刪除
user-erase-question = 要永久刪除 { $who } 嗎？
user-erased = 已刪除 { $who }。
role = 身分
role-contestant = 參賽者
role-setter = 出題者
role-admin = 管理員
no-such-account = 沒有「{ $login }」這個帳號
users-search-label = 帳號或姓名
users-search = 搜尋
users-account = 帳號
users-last-login = 上次登入
users-never = 從未登入
users-none = 沒有符合的帳號。
users-next = 下一頁
users-is-disabled = 已停用
users-is-locked = 已鎖定
user-manage = 密碼與其他設定
user-add-title = 新增一個帳號
user-add = 新增
user-added = 帳號已新增。
user-unlock = 解除鎖定
user-unlocked = 已解除 { $who } 的鎖定，可以重新登入了。
user-set-role = 設定
user-role-set = { $who } 的身分已設為{ $role }。
user-disable = 停用
user-disabled = 已停用 { $who } 並將其登出，資料仍然保留。
user-enable = 啟用
user-enabled = 已啟用 { $who }，可以重新登入了。
user-revoke = 登出並撤銷權杖
user-revoke-question = 要將 { $who } 登出，並撤銷其所有權杖嗎？
user-revoke-detail = 對方在所有裝置上都會被登出，使用權杖的程式也會失效。密碼不變。
user-revoked = 已將 { $who } 登出，並撤銷其所有權杖。
user-erase-detail = 帳號、提交紀錄和比賽成績都會刪除，而且無法復原。如果只想禁止登入並保留資料，請改用「停用」。
user-left-in-log = 資料庫的預寫日誌中還留有一份，會在伺服器下次停止時清除。
user-left-in-file = 資料庫檔案的未使用空間可能還留有痕跡（{ $cause }），但不會進入新的備份。
user-is-yourself = 這可能讓你無法再登入，所以你自己的帳號必須由其他管理員或命令列來變更。

## Passwords and login slips

user-reset = 重設密碼
user-reset-question = 要重設 { $who } 的密碼嗎？
user-reset-detail = 原本的密碼、登入狀態和權杖都會失效，你會得到一張新的登入單。
passwords-reset = 已重設 { $count } 個密碼。
new-slips-title = 登入單不見了？
new-slips-about = 所有從未登入的參賽者都會得到新密碼，舊的登入單隨即失效。
new-slips = 製作新的登入單
new-slips-question = 要替 { $count } 位從未登入的參賽者換發登入單嗎？
new-slips-detail = 這些帳號的舊登入單會失效：{ $logins }
roster-imported = 名冊已匯入：{ $summary }。
slips-title = 登入單
slips-print = 列印
slips-none = 沒有人得到新密碼，所以沒有登入單。
slips-print-now = 請現在列印這一頁。密碼不會儲存，一小時後或伺服器重新啟動後就無法再顯示。
slips-local-address = 登入單上的網址只能在這台電腦上使用。請告訴全班這台電腦的網路位址，並在啟動伺服器時加上

## The site's switches

switch-practice = 沒有帳號也可以練習
switch-practice-about = 這些上傳已使用 { $used }；--anonymous-budget 的上限是 { $budget }。
switch-registration = 可以自行建立帳號
switch-open = 開放
switch-closed = 關閉
switches-save = 儲存
switches-saved = 設定已儲存。
test-clock = 已設定 OUTJUDGE_TEST_CLOCK，本站的時間可能不是真的。正式使用時，請取消這項設定再啟動。
grid-left-out = 另有 { $count } 道較少人嘗試的題目未顯示。
tab-today = 今天
tab-library = 題庫
group-members = 成員
today-nothing = 目前沒有進行中的作業或比賽。
today-begun = { $total } 人中有 { $begun } 人已開始
today-questions = { $count } 個提問等候回覆
today-devices = { $count } 台裝置被拒絕
today-coming = 即將開始
today-ended = 最近結束
users-teachers-about = 要指定老師，請在「人員」開啟群組，把對方加為老師。任何帳號都可以當老師。
