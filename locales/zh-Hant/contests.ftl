## The round

contests = 比賽
phase-waiting = 尚未開始
phase-running = 進行中
phase-over = 已結束
starts-in = 距離開始
time-left = 剩餘時間
start = 開始
end = 結束
waiting = 比賽尚未開始。請保持這個頁面開啟，題目會自動出現。
log-in-to-take-part = 登入參賽
not-enrolled = 你不在這場比賽的名單中，請洽管理員。
not-started = 比賽尚未開始，開始時間是 { $start }。
contest-over = 比賽已結束，無法再領取輸入。
unknown-contest = 沒有「{ $name }」這場比賽。現有的比賽：{ $known }。
no-contests = 沒有「{ $name }」這場比賽。
practice-closed = 本題正用於比賽，練習功能關閉至 { $until }。
rules = 規則
rule-attempts = 領取輸入即開始一次作答，上傳並批改後結束。不是答案的檔案不算次數，範例可以試做，也不計次。
rule-personal = 每次作答的輸入可能不同，請每次都重新下載。
rule-timer = 領取輸入後須在 { $timer }內上傳，逾時視為答錯一次。
rule-points = 分數高者獲勝；同分時，先達到該分數者名次在前。
rule-icpc = 解題數多者獲勝，其次比總時間。一題的計分測資全部通過才算解出；時間為解出時的分鐘數，之前每答錯一次加 20 分鐘。
rule-no-feedback = 比賽結束前不公布結果。同一份測資可以再次作答，任何一次答對即算通過。
rule-source = 每次上傳答案時，須一併附上程式的原始碼。
rule-freeze = 計分板在結束前 { $freeze }凍結。

## Attempts

wrong-count = 答錯 { $count } 次
free-trial = 試做（不計次）
take = 領取輸入
take-timed = 領取輸入並開始 { $timer }倒數
attempt = 第 { $number } 次作答
upload-within = 上傳輸出的剩餘時間
attempt-graded = 這次作答已經批改。若要再試，請領取新的輸入。
attempt-ran-out = 這次作答的時間已到。現在上傳仍會保留，但會標示為逾時。
unknown-attempt = 找不到這次作答。
back-to-problem = 回到題目
source = 程式的原始碼
source-optional = 程式的原始碼（選填）
source-about = 它會和答案一起保存，供老師閱讀。
source-required = 這場比賽要求每份答案附上程式的原始碼（「source」欄位）。尚未批改，請兩者一起傳送。
source-too-large = 原始碼上限為 { $most } KiB。尚未批改；請傳送原始碼，而不是編譯後的執行檔。
struck = 已作廢
struck-about = 管理員或老師已將這筆提交作廢，不算答對也不算答錯。

## The scoreboard

scoreboard = 計分板
scoreboard-hidden = 這場比賽的計分板只開放給工作人員。
frozen = 計分板已凍結，不顯示此時間之後的上傳結果：
rank = 名次
contestant = 參賽者
solved-count = 解題數
minutes = 時間
nobody-yet = 目前還沒有參賽者。
scoreboard-legend = ★ 最先解出 · ✗ 答錯次數 · ? 尚未公布結果的上傳
previous = 上一頁
next = 下一頁

## Durations

days = { $count } 天
hours = { $count } 小時
duration-minutes = { $count } 分鐘
seconds = { $count } 秒
files-withheld = 還有使用這份測資的比賽尚未結束，輸入檔和你的答案要到那時才能下載。
problem-withdrawn = 這道題目在比賽結束後已被隱藏。
closed = 已關閉
in-a-round = 比賽或作業使用中
closed-solver = 本題正用於比賽或作業，題解和「試試自己的輸入」關閉至 { $until }。
closed-test = 本題正用於比賽或作業，{ $test } 的練習關閉至 { $until }。
closed-tests = 這些測資的練習關閉至 { $until }：{ $tests }。
closed-by = 以下比賽或作業關閉了本題的題解、「試試自己的輸入」和固定測資，只有管理人員和負責的老師看得到：
closed-until = 至 { $until }
scoreboard-for-entrants = 這個計分板只開放給參賽者和他們的老師。
until-director-closes = 老師或主辦人結束它為止
guess-case-by-case = { $problem } 的 { $test } 人人輸入相同，又按筆給分，每次改一筆就能不寫程式試出答案。請限制每個測資的作答次數，例如 5 次。
guess-few-answers = { $problem } 的 { $test } 答案經常相同，一再送出同一個答案就能不寫程式得分。請限制每個測資的作答次數，例如 1 次，或讓產生器多印幾筆。
entrant-has-twin = 沒有加入任何人。{ $login } 在另一場比賽或作業中也有 { $problem }，直到 { $until }。兩邊的輸入相同，其中一邊會洩漏另一邊的答案。請改用其他題目，或排除兩邊都參加的人。
round-has-twin = 部分學生在另一場比賽或作業中也有 { $problem }，直到 { $until }。兩邊的輸入相同，其中一邊會洩漏另一邊的答案。請改用其他題目，或在那之後再指派。
bar-still-playing = 仍在作答：{ $logins }
