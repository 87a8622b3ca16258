## Reading a problem folder

no-manifest = 找不到題目。支援題目資料夾（problem.toml），ICPC、DOMjudge、Polygon、Hydro、ZeroJudge、CMS 和 Terry 的題目包，以及 1.in 配 1.out 這類成對的檔案
manifest-key = { $file } 第 { $line } 行，{ $key }
manifest-curly-quotes = 這一行用了彎引號，請改用直引號 "
manifest-file-missing = 資料夾裡沒有「{ $path }」這個檔案
manifest-file-case = 資料夾裡沒有「{ $path }」，只有「{ $namesake }」；大小寫必須一致
manifest-not-a-program = 「{ $path }」不是程式；請直接寫 .py、.cpp、.c、.java、.rs 或 .sh 檔的名稱，前面不要加指令
manifest-choice = 「{ $word }」不在可用的值之中：{ $known }
manifest-translations = 請用引號寫 1 到 { $most } 個字的文字，或為每種語言各寫一份，例如 {"{"} en = "…", zh-Hant = "…" {"}"}
manifest-checker = 請寫成 "check.py" 或 {"{"} program = "check.cpp", convention = "testlib" {"}"}
manifest-compare-and-checker = checker 與 compare 只能擇一
manifest-name = 「{ $name }」不能當作名稱；請使用英文字母、數字、- 和 _
manifest-twice = { $name } 重複出現
manifest-too-many = 一道題目最多只能有 { $most } 個
manifest-test-count = 一道題目要有 1 到 { $most } 份測資
manifest-limit = 請寫成 { $example } 這樣的值，最多 { $most }
manifest-file-or-generator = 每份測資必須有 file 或 generator 其中之一
manifest-generator = 請寫出程式與引數，例如 "gen.py {"{"}seed{"}"} 100"，引號必須成對
manifest-no-answer = 無從得知這份測資的正確答案；請加入 { $path }、solver 或 checker
manifest-no-solver = 用產生器的測資需要 solver 或 checker
sources-too-large = 程式與其他檔案合計超過 { $limit }；最大的是「{ $largest }」
pages-same-language = { $one } 與 { $other } 的語言相同，請只留一份
test-has-no-points = 測資 { $test } 沒有寫 points，因此是 0 分
file-ignored = { $path } 不會被使用；若要使用，請改名為 { $name }
solver-prompts = { $program } 第 { $line } 行：input("…") 的提示文字會被印出，成為標準答案的一部分；請改成 input()
manifest-backslash = 路徑請用 /，不要用 \
manifest-key-too-low = 這個設定屬於整道題目，請移到第一個 [[tests]] 之前
manifest-points = 請寫數字，不要加引號
on-input = 輸入的開頭是「{ $start }」
no-statement = 沒有題目敘述；請加入 { $path }
image-missing = 題目敘述旁找不到圖片「{ $image }」，因此略過
formula-as-typed = 算式「{ $formula }」無法轉換，將照原樣顯示
statement-as-source = { $language } 題目敘述以 LaTeX 原始碼顯示（{ $cause }）；加入 { $file } 後重新匯入即可正常顯示
statement-loses = { $path }：{ $command } 的內容無法顯示；請加入 PDF

## Verifying a problem

step-building = 正在建置 { $program }
step-verifying = 正在試跑測資 { $test }
step-storing = 正在儲存測資 { $test }
check-builds = 每支程式都能建置
check-inputs = 輸入都合法，也都有答案
check-seeds = 同一個種子結果相同，不同種子結果不同
check-checker = 檢查程式接受標準答案，也應付得了錯亂的上傳
check-cases = 輸入與答案能逐筆對應
check-drawer = 繪圖程式畫得出圖
check-mistakes = 每份計分測資都抓得到每一種錯誤
check-limits = 程式都在限制之內
check-failed = 「{ $check }」這項檢查未通過
test-named = 測資 { $test }
test-with-seed = 測資 { $test }，種子 { $seed }
generator-prints-nothing = { $program } 沒有任何輸出；輸入檔的內容要印到標準輸出，而不是寫入檔案
seed-does-not-repeat = { $program } 用同一個種子印出了兩份不同的輸入。請以 {"{"}seed{"}"} 設定亂數種子，且不要依賴時間或集合的順序
seeds-do-not-differ = { $program } 用三個種子印出的 { $test } 輸入都一樣，參賽者就能互傳答案。請以該引數設定亂數種子
generator-takes-no-seed = { $test } 的產生器沒有收到 {"{"}seed{"}"}，因此每個人的輸入都一樣
answers-do-not-differ = { $test } 的三份輸入答案都一樣，參賽者可能互傳答案
answer-is-empty = { $test } 的答案是空的
jurys-answer = 標準答案
solvers-output = 解答程式的輸出
answer-within-file = 它在整份檔案中的答案
output-of = { $program } 的輸出
not-accepted = { $what }未被接受。{ $why }
upload-empty = 空白的上傳
upload-cut-short = 只有前半段的上傳
upload-garbage = 以文字取代數字的上傳
upload-huge-numbers = 數字全是 1999999999 的上傳
checker-accepts-anything = 檢查程式竟然接受了它
marks-without-answers = { $test } 的輸入有分筆記號，但答案是整份比對；設定 answers = "lines" 或 "labelled" 才能指出哪幾筆有錯
answer-has-no-cases = 答案無法依 answers 的設定分成各筆
case-counts-differ = 輸入有 { $marked } 個分筆記號（%%），但答案有 { $answered } 筆
case-alone = 把第 { $case } 筆單獨當作輸入時（請檢查 count_first 與 last_line）
mistake-survives = 錯誤 { $mistake }（{ $program }）竟然通過了。請讓產生器無論種子為何，都印出一筆能抓到它的資料
mistake-crashes = 錯誤 { $mistake } 的程式在 { $test } 上無法跑完，因此無法給出它的提示：{ $how }
near-time-limit = { $program } 用了 { $seconds } 秒（上限 { $limit } 秒），換個種子或較慢的機器就可能失敗；請調高 [limits] 的 time
check-own-answers = 檢查程式能處理題目包自己的答案
runs-count = 請填 1 到 { $most } 的整數。
runs-unfit = 一筆測資的每一次執行都必須正確，所以它不能是範例、不能屬於群組，也不能另訂計分方式。
runs-need-seed = 每次執行都需要不同的輸入。請給這筆測資一個使用 { "{seed}" } 的產生器。
mistake-survives-runs = 錯誤解法 { $mistake }（{ $program }）通過了每一次執行。請增加 runs，或讓產生器更常產生能抓出它的情況。
starter-unfit = 所有人都會看到起始程式碼，所以請另外給它一個 Python 檔，不要用題目的任何程式。
