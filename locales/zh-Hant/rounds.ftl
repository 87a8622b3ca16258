round-key-missing = 這一項必須填寫
round-needs-problem = 請至少選一道題目
round-rule-settled = 已經有人領取輸入，這一項不能再更改
round-privacy-fixed = 是否只讓群組知道這場比賽，在第一次儲存時就已決定
round-new = 指派作業或比賽
test-new = 安排課堂測驗
purpose = 用途
purpose-test = 課堂測驗
purpose-olympiad = 資訊競賽
purpose-optimisation = 最佳化競賽
purpose-homework-about = 有繳交期限。學生會知道錯在哪裡，重試不扣分。
purpose-test-about = 一節課的長度。每位學生只用一台電腦，並繳交程式。
purpose-olympiad-about = 為時數小時，計分並有計分板。
purpose-optimisation-about = 所有人的輸入相同，答案最好的人獲勝。
round-length = 時間長度，例如 45分 或 3小時
round-no-groups = 還沒有群組，請先匯入名冊。
round-address = 網址中的代號（可不填）
round-address-taken = 已有別的比賽使用這個代號；請換一個，或留空
round-private = 誰知道這場比賽
round-private-false = 所有人
round-private-true = 只有它的群組
round-saved = 已儲存「{ $title }」，時間從 { $start } 到 { $end }。
fold-inputs = 輸入與回饋
fold-tries = 作答次數與限時
fold-own-work = 隊伍、裝置與程式
fold-board = 計分板與排名
fold-details = 說明、時區與網址
picker-search = 依名稱搜尋題目
picker-up = 上移
picker-down = 下移
picker-none = 沒有符合的題目。
picker-write = 撰寫或匯入題目。
summary-title = 儲存後會怎樣
summary-show = 看看儲存後會怎樣
summary-lacks = 儲存之前還需要處理：
summary-for-groups = { $groups } 會拿到：{ $problems }。
summary-for-enrolled = 儲存後由你加入的參賽者會拿到：{ $problems }。
summary-starts-now = 儲存後立刻開始。
summary-starts = 開始時間是 { $start }。
summary-due = 繳交期限是 { $end }。
summary-ends = 為時 { $length }，到 { $end } 結束。
summary-late = 之後 { $length } 內遲交，可得 { $percent }% 的分數。
summary-window = 在這段時間內，每人按下「開始」後有 { $length }。
summary-personal = 只要題目能產生輸入，每次作答的輸入都不同。
summary-shared = 所有人的輸入都相同。
summary-feedback-full = 答錯時會說明原因。
summary-feedback-cases = 會告知答對幾筆。
summary-feedback-verdict = 只告知對或錯。
summary-feedback-none = 結束前不公布對錯。
summary-tries = 每個測資可作答 { $most } 次。
summary-timer = 領取輸入後須在 { $length } 內作答。
summary-source = 每次作答都要附上程式。
summary-board-hidden = 學生看不到計分板。
summary-board-entrants = 參賽者可以在計分板上看到彼此。
summary-board-public = 任何人都能看到計分板，不需要帳號。
summary-private = 其他人看不到；結束之前，網站不會向任何人透露答案。
summary-public = 它會列在首頁，並公開其中隱藏的題目；答案到結束後才開放。
round-field = { $key ->
    [title] 名稱
    [problems] 題目
    [groups] 群組
    [start] 開始時間
    [end] 繳交期限
    [duration] 時間長度
    [timezone] 時區
    [slug] 代號
    [opens] 開放時間
    [opens_every] 開放時間
    [feedback] 回饋
    [teams] 隊伍
    [late] 遲交期間
    [late_credit] 遲交分數比例
    [inputs] 輸入方式
    [one_verdict] 批改方式
    [attempts] 作答次數
    [cooldown] 冷卻時間
    [timer] 作答限時
    [window] 作答時段
    [freeze] 凍結時間
    [awards] 獎項
    [networks] 網路
    [description] 說明
   *[other] 規則
}：
preview-link = 以學生的角度預覽
preview-about = 這是學生開始作答後看到的畫面。你可以閱讀全部內容，也可以執行範例。
preview-plays-nothing = 你是這場的老師而不是參賽者，所以不能領取輸入或繳交。
round-devices = 裝置
round-devices-any = 不限
round-devices-one = 每人限一台
round-networks = 只限這些網路（可不填）
round-own-address = 評測系統看到你這台電腦的位址是 { $address }。
round-bad-network = 「{ $typed }」不是網路位址；請寫成 192.168.1.0/24（代表 192.168.1.0 到 192.168.1.255），或填單一位址
round-too-many-networks = 最多只能填 { $most } 個網路
summary-one-device = 每人只能用一個瀏覽器；需要換電腦時，你按一個按鈕就能放行。
summary-networks = 只能從 { $networks } 作答。
rule-one-device = 你第一次開啟題目所用的瀏覽器或終端機，就是唯一能作答的裝置。需要更換時請找老師。
rule-title-place = 地點
rule-networks = 只能從老師指定的電腦作答。
device-refused = 這場只能用一台裝置，而你的帳號已在別的裝置上作答。請老師放行這一台。
network-refused = 這場不能從你目前的網路（{ $address }）作答。請改用學校的網路，或請老師放行這台裝置。
device-waits = 這台裝置需要等候放行
device-waits-about = 老師看得到你正在等候。請不要關閉這個頁面，放行後會自動繼續。
devices-refused = 被拒絕的裝置
device-browser = 位於 { $address } 的瀏覽器。
device-token = 位於 { $address } 的終端機。
device-other = 正在作答的裝置位於 { $address }。
device-outside = 它不在允許的網路內。
device-release = 放行
device-was-released = 已放行
device-was-refused = 已拒絕
room-released = 已放行 { $who } 的這台裝置。
ruling-released = 放行了一台裝置
device-moved = 它也曾從 { $address } 作答。
summary-played-problems = { $problems } 以前出過，所以那一場的學生已經看過。
summary-public-problems = 學生事先就能讀到 { $problems }，也會在題目頁看到練習受限到何時。若要保密，請使用隱藏的題目。
