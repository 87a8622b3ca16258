## Logging in

staff = 管理
log-in = 登入
log-out = 登出
register = 建立帳號
login = 帳號
name = 姓名
password = 密碼
address = 網址
forgot-password = 忘記密碼？請老師或管理員幫你重設。
log-in-first = 請先登入。若使用指令稿，請以「Authorization: Bearer TOKEN」傳送 API 權杖。
wrong-login = 帳號或密碼不正確。如果密碼印在帳號單上，請照原樣輸入。
locked = 密碼錯誤太多次。請等 { $count } 分鐘，或請老師解除鎖定。
disabled = 這個帳號已停用，請洽管理員。
bad-token = 這個權杖不存在、已撤銷，或帳號已停用。
staff-only = 只有工作人員能執行這項操作。
admins-only = 只有管理員能執行這項操作。
not-yours = 這是別人的資料，你沒有權限開啟。
registration-closed = 本站的帳號由管理員建立，請向管理員索取。
login-taken = 帳號「{ $login }」已經有人使用。
bad-login = 「{ $login }」不能當作帳號。請使用最多 { $most } 個字母、數字或 . _ - @ +，並以字母或數字開頭。
bad-name = 「{ $name }」不能當作姓名。最多 { $most } 個字，且不能包含控制字元。
bad-password = 密碼長度須為 { $least } 到 { $most } 個字元。

## Your own page

your-submissions = 你的提交紀錄
no-submissions = 沒有提交紀錄。
result = 結果
older = 更早的紀錄
solved = 已通過
points-won = 已得 { $points } 分
earlier-verdict = 先前的結果與變更時間
change-password = 變更密碼
current-password = 目前的密碼
new-password = 新密碼（至少 8 個字元）
wrong-password = 目前的密碼不正確，因此沒有變更。
password-changed = 密碼已變更。其他裝置上的登入與 API 權杖都已失效。
tokens = API 權杖
tokens-about = 權杖可以讓 curl 或指令稿以你的身分操作。
get-token = 請將 TOKEN 設為你的 API 權杖。
new-token = 建立權杖
token-once = 請立即複製，本站不會儲存它。
revoke = 撤銷
too-many-tokens = 每個帳號最多 { $most } 個權杖，請先撤銷一個。
session-ended = 你已登出，所以剛才上傳的檔案或表單沒有保存。請登入後再送一次。
other-account = 這個瀏覽器現在以 { $login } 登入，而該頁面是另一個帳號開啟的，所以沒有保存任何內容。請重新整理頁面後再送一次。
login-remember = 這是我自己的電腦，14 天內保持登入
