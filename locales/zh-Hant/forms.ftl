## Every form

error-at = { $place }：{ $cause }
form-cancel = 取消
form-kept-until = 這個頁面的網址可以使用到
form-result-expired = 這個頁面已不再保留。表單的結果會保留一小時；伺服器重新啟動或空間不足時會提早清除。
form-question-expired = 這項確認已經失效，所以沒有做任何變更。請重新送出表單。
form-not-encoded = 請以表單送出欄位，類型為 application/x-www-form-urlencoded。

## Pages that update themselves

live-away = 伺服器沒有回應，這個頁面可能不是最新的。正在持續重試。
live-refused = 這個頁面已無法自動更新。請重新整理；可能需要重新登入。

## Your own account

account-registered = 帳號已建立，你已經登入。
back-to-account = 回到你的帳號
token-new = 你的新權杖
token-revoke-question = 要撤銷 { $made } 建立的權杖嗎？
token-revoke-detail = 使用這個權杖的程式會立刻失效。
token-revoked = 權杖已撤銷。

## Work that takes a while

job-working = 處理中…
job-about = 這一頁會自動更新，完成後會帶你到結果。離開這一頁也不會中斷。
job-see-progress = 仍在進行：查看進度
job-see-result = 已結束：查看結果
job-expired = { form-result-expired }如果這是重新批改或匯入，重做之前請先看看已經完成了哪些。
form-result-erased = 之後有帳號被刪除，所以這個頁面已不再保留。請重新送出表單。
form-clash = 你開啟這個頁面後，有人把這一欄改成了「{ $value }」，所以沒有儲存。再儲存一次就會以你的內容取代。
form-emptied = 你開啟這個頁面後，有人清空了這一欄，所以沒有儲存。再儲存一次就會改用你的內容。
form-outdated = 你開啟這個頁面後，有人做了更動，所以沒有執行。現在顯示的是最新內容；如果仍要執行，請再試一次。
