## Every page

verbatim = { $text }
skip = 跳至主要內容
site = 網站導覽
language = 語言
copy = 複製
copied = 已複製

## Problems

problems = 題目
tagline = 程式你來跑，答案我們批改。
how-download = 閱讀題目。
how-run = 直接在頁面上寫 Python，或在自己的電腦上用任何程式語言。
how-upload = 繳交答案。答錯時，我們會告訴你錯在哪裡、為什麼。
test-count = { $count } 份測資
case-count = { $count } 筆
point-count = { $points } 分
sample = 範例
input = 輸入
output = 輸出
test = 測資
points = 分數
size = 大小
download = 下載
download-an-input = 下載輸入檔
run-your-program = 執行你的程式
show-commands = 可複製的指令
all-in-one = 一行完成下載、執行與上傳
upload-your-output = 上傳你的輸出
choose-or-drop = 選擇檔案，或拖曳到這裡
submit = 送出
stuck = 卡住了嗎？
editorial = 題解
read-editorial = 閱讀題解（會透露解法）

## Your own input

try-own = 試試自己的輸入
try-own-about = 輸入自己的資料（上限 1 MiB），即可看到正確的輸出。
your-input = 你的輸入
your-output-optional = 你的輸出，用來比對（選填）
solve-it = 求解
reference-output = 正確的輸出
case-of = 第 { $case } 筆（共 { $total } 筆）

## Results

upload-another = 再上傳一次
download-current = 下載目前的輸入檔
file = 檔案
received = 收件時間

## Errors

back-to-problems = 回到題目列表
error-invalid = 無法處理
error-forbidden = 目前無法存取
error-not-found = 找不到
error-too-large = 檔案太大
error-too-often = 次數太頻繁
error-unavailable = 系統忙碌中
error-internal = 系統發生錯誤
unknown-page = 這個網址沒有對應的頁面。
unknown-problem = 沒有「{ $name }」這道題目。現有的題目：{ $known }。
unknown-test = 沒有「{ $name }」這份測資。現有的測資：{ $known }。
unknown-submission = 找不到這筆提交。請確認網址是否完整。
no-editorial = 這道題目沒有題解。
too-large = 大小上限是 { $limit }（{ $bytes } 位元組），這份超過了。請確認檔案沒選錯，程式也沒有無止盡地輸出。
too-many-files = 一次最多只能傳送 { $most } 個檔案。
too-often = 請求太頻繁，請在 { $count } 秒後再試。
no-answer = 表單中沒有答案。請以「answer」欄位傳送檔案，或以「text」欄位傳送貼上的輸出。
not-a-form = 這個網址只接受 multipart/form-data 格式的表單。
upload-broken = 上傳的內容不完整（{ $cause }），尚未批改，請重新傳送。
bad-request = 無法解讀這個請求：{ $cause }
wrong-method = 這個網址不接受這種請求。請回到上一頁，使用頁面上的表單或連結。
cross-site = 這個請求來自其他網站，因此被拒絕。請使用本系統的頁面。
try-again = 系統目前忙碌，或暫時無法存取資料。這不會算成答錯，請過幾秒再試。
our-fault = 這是系統的問題，不會影響你的成績。請再試一次；若持續發生，請通知管理員。
error-full = 儲存空間已滿
anonymous-budget = 未登入者可用的上傳空間已經用完。請登入，或請管理員增加空間。
two-answers = 表單中同時有檔案和貼上的文字，因此沒有批改。請回到上一頁，只留下其中一種。
no-solver = 本題沒有內建的解題程式，無法求解自訂的輸入。
not-json = 請傳送像 { $example } 這樣的 JSON。收到的內容不符：{ $cause }
client-title = 一個指令交完所有測資
client-about = 需要在你的電腦上有 outjudge 程式。請把 ./solve 換成啟動你程式的指令，例如 python solve.py。
client-login = 只需一次
client-submit = 先試範例，再逐一送出
download-keep = 如果瀏覽器說這項下載不安全，請選「保留」。沒有 HTTPS 的網站都會這樣。
deleted-meanwhile = 這項操作需要的內容剛被刪除，所以沒有保存任何東西。請重新載入頁面。
answer-has-no-name = 這份答案沒有檔名，無法判斷屬於哪份測資。請選擇測資後再送出一次。
paste-output = 貼上程式的輸出
or-choose = 或選擇檔案，也可以拖曳到這裡
run-about = 請在自己的電腦上把輸入交給你的程式。
jump-to-tests = 前往作答
download-input = 下載輸入檔
send-an-answer = 送出答案
input-needs-taking = 這筆測資的輸入必須先領取。請使用題目頁上的按鈕。
runs-of = { $count } 份輸入，全部答對才得分
## The editor's frame. What its script says is in editor.ftl.

lead-choice = 作答方式
lead-editor = 在這裡寫 Python
lead-files = 使用檔案
workplace-run = 執行
workplace-hand-in = 繳交
workplace-stop = 停止
workplace-typed = 用自己打的輸入執行
workplace-keys = Ctrl+Enter 執行，Ctrl+Shift+Enter 繳交。先按 Esc 再按 Tab 可離開編輯器。
workplace-licences = 授權條款
no-editor = 這個評測系統建置時沒有 Node.js，所以頁面上沒有 Python 編輯器。請改用發行的壓縮檔，或安裝 Node.js 20 以上的版本後重新建置。
