## How a program failed. Reports store these ids.

program-failed = { $program } { $what }。
program-failed-saying = { $program } { $what }。它的訊息：
    { $words }
tool-missing = { $program } 以 { $language } 撰寫，但這台機器沒有 { $command }。請安裝後重新啟動 outjudge。
ending-does-not-compile = 無法編譯
ending-compiler = 未能建置，因為編譯器{ $what }
ending-exited = 以狀態碼 { $status } 結束
ending-aborted = 異常中止（通常是斷言失敗或例外未被捕捉）
ending-arithmetic = 因算術錯誤（例如除以零）而當掉
ending-segmentation = 因記憶體區段錯誤而當掉
ending-signal = 被訊號 { $signal } 終止
ending-time = 使用超過 { $seconds } 秒的處理器時間（若有需要，請調高 [limits] 的 time）
ending-waiting = 在 { $seconds } 秒後仍未結束
ending-memory = 使用超過 { $limit } 的記憶體（若有需要，請調高 [limits] 的 memory）
ending-output = 輸出超過 { $limit }（若有需要，請調高 [limits] 的 output）
ending-scratch = 寫入超過 { $limit } 的檔案（若有需要，請調高 [limits] 的 scratch）
ending-files = 建立超過 { $limit } 個檔案
ending-processes = 啟動超過 { $limit } 個行程或執行緒（若有需要，請調高 [limits] 的 processes）
reply-nothing = 沒有任何輸出，但應印出以 ok、wrong 或 score 開頭的一行（testlib 的檢查程式需設定 convention = "testlib"）
reply-unknown-line = 印出了「{ $line }」，但它不是以 ok、wrong 或 score 開頭（來自其他評測系統的檢查程式需設定 convention）
reply-not-a-number = 給的分數「{ $found }」不是有限的數
reply-credit = 給的得分比例 { $credit } 不在 0 到 1 之間
reply-line-count = 判定了 { $lines } 筆，但輸入有 { $cases } 筆；請每筆印一行，或整份檔案只印一行
reply-not-42 = 以狀態碼 { $status } 結束，但 ICPC 檢查程式應以 42 或 43 結束
reply-like-icpc = 以狀態碼 { $status } 結束（ICPC 的檢查程式需設定 convention = "icpc"）
reply-not-terry = 沒有印出含 score 的 JSON（{ $cause }）
prints-no-text = { $program } 印出的內容不是 UTF-8 文字。
drawing-too-large = 印出的圖超過 { $limit }
not-a-drawing = 沒有印出 SVG
validator-says = { $program } 不接受這份輸入：{ $cause }
validator-refuses = { $program } 不接受這份輸入，但沒有說明原因。
generator-chooses-cases = { $program } 自行決定要印出幾筆，因此無法指定筆數。
generator-is-gone = 這道題目已經沒有測資 { $test } 的產生器。
seed-too-large = 種子必須是 0 到 { $most } 的整數。
with-seed = 種子 { $seed }
right-answer-drawn = 圖中是一種正確答案。

## What contestants and staff are told of a failure

error-program-failed = 題目的程式發生錯誤
judges-program-failed = 題目的程式無法處理這份輸入。請確認它符合題目的格式與範圍。
input-not-made = 評測系統未能產生你的輸入，已通知工作人員。這次不計入嘗試次數，也沒有開始倒數。請再試一次。
trouble-cannot-run = 這台機器無法執行 { $problem } 的程式
trouble-no-input = { $at } 時無法產生 { $problem } / { $test } 的輸入
trouble-unjudged = { $problem } 的檢查程式無法批改 { $count } 份上傳
import-during-contest = 進行中的比賽仍在使用 { $problem } 的舊版本；請重新批改這道題目，修正才會生效；新的輸入或配分請到該場比賽的「修正」頁套用
