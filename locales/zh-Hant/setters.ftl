## The list of problems, and importing one

problems-problem = 題目
problems-slug = 代號
problems-tests = 測資
problems-hidden = 未公開
import = 匯入
import-title = 匯入題目
import-about = 請上傳題目資料夾的 zip 檔，或 ICPC 題目包。其中的程式會先建置並試跑，全部檢查通過才會儲存。
import-drop = 選擇 1 GiB 以內的 .zip 或 .kpp 檔，或拖曳到這裡
import-slug = 代號（留空則用資料夾名稱）
import-visibility = 參賽者何時看得到
import-as-before = 維持原狀；新題目立即公開
import-hidden = 比賽開始後才公開
import-shown = 立即公開
import-choose-file = 請選擇題目的 .zip 或 .kpp 檔。
import-replace-question = 要取代題目 { $slug } 嗎？
import-replace-detail = 題目敘述與程式會被取代，有變動的測資會多一個版本，先前匯入而這次沒有的測資會停用。已有的上傳在重新批改前維持原來的結果。若兩題都要保留，請取消並改用別的代號。
import-replace = 取代題目
import-running = 正在匯入 { $slug }
import-failed = 沒有匯入任何內容
bad-slug = 「{ $typed }」不能當作{ $what }：請用最多 { $most } 個半形英文字母、數字或 . _ -，並以字母或數字開頭
name-of-problem = 題目代號（請將資料夾改名，或另外指定代號，例如用 --slug）
name-of-test = 測資名稱

## A problem's tests

tests-as-seen = 參賽者看到的頁面
tests-revisions = 版本（由新到舊）
tests-retired = 已停用
tests-retire = 停用
tests-restore = 重新啟用
tests-points-of = { $group } 的分數
tests-set = 設定
tests-for-group = 整組 { $group } 合計
tests-roll-back = 還原為這一版
tests-unknown-action = 沒有這個動作。
tests-bad-points = 分數必須是 0 到 1,000,000 的數，例如 20 或 12.5，不能是「{ $typed }」。

## Rejudging

rejudge = 重新批改
rejudge-about = 匯入修正過的標準程式、檢查程式或答案後，可以重新批改這一題的所有上傳，上傳時間不變。執行前會先讓你看到將有哪些改變。
rejudge-see = 預覽會有哪些改變
rejudge-previewing = 正在試算重新批改 { $slug } 的結果
rejudge-running = 正在重新批改 { $slug }
rejudge-question = 要重新批改 { $slug } 的上傳嗎？
rejudge-preview = 上傳共 { $uploads } 份。會改變的結果：{ $verdicts }。會改變的名次：{ $ranks }。
rejudge-faults = 題目的程式失敗了 { $failures } 次，相關的上傳維持原來的結果。
trouble-what-to-do = 請匯入修正過的檢查程式，再重新批改。
trouble-latest = 最近的一份上傳

## Drafting a test

draft = 草稿
draft-of = 草稿：{ $kind }
draft-a-test = 草擬測資
draft-like-test = 仿照這份測資
draft-by-hand = 自行編寫
draft-by-hand-about = 2 MiB 以內的檔案，編輯器存檔後直接上傳即可
draft-cases = 筆數
draft-default = 預設
draft-seed = 種子
draft-preview = 預覽
draft-preview-again = 重新預覽
draft-unknown-family = 沒有這個資料類型。
draft-bad-seed = 種子必須是 0 以上的整數。
draft-bad-cases = 筆數必須介於 1 到 { $most }。若需要更多，請用 `outjudge gen` 與 `outjudge tests add`。
draft-choose-input = 請選擇資料類型，或一個輸入檔。
draft-strength = 強度
draft-no-mistakes = 這一題沒有可以拿來試的已知錯誤寫法。
draft-strong = 能抓到的已知錯誤寫法都抓到了。
draft-weak = 有 { $survivors } 種已知的錯誤寫法能通過這份輸入。
draft-mistake = 錯誤寫法
draft-exposing = 抓到它的筆數
draft-survives = 沒抓到
draft-beyond = 不在這個範圍內
draft-answers = 答案
draft-histogram = 答案的直方圖，從 { $least } 到 { $most }
draft-bar = { $from } 起：{ $cases } 筆
draft-median = 中位數是 { $median }。
draft-duplicates = 重複
draft-impossible = 無解
draft-range = { $least } 到 { $most }
draft-publish = 發布
draft-publish-about = 使用既有的名稱會取代那份測資的輸入。分數留空時，既有的測資維持原分數，新的測資為 0 分。
draft-outdated = 設定已經改變，請先重新預覽。
draft-command = 用命令列產生同一份輸入
draft-name = 測資名稱
draft-replace-question = 要取代測資 { $test } 的輸入嗎？
draft-replace-detail = 草稿會成為它的新版本，之後仍可還原。已經開始的比賽會繼續使用舊的輸入。
draft-replace = 取代輸入
