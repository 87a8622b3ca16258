## The pages

roster-title = 匯入名冊
roster-about = 直接使用學校的試算表即可：xlsx、CSV 或 TSV。匯入前會先預覽，您可以指定各欄的用途，或略過某些列。重複匯入同一批人不會有任何改變。
roster-drop = 選擇檔案，或拖曳到這裡
roster-choose-file = 請選擇名冊檔案。
roster-encoding = 編碼
roster-unicode = Unicode 或 xlsx
roster-western = 西歐
roster-enroll = 同時報名比賽
roster-no-contest = 不報名
roster-preview = 預覽
roster-check = 核對名冊
roster-not-yet = { $summary }。目前尚未匯入。
roster-cannot-import = 這份名冊還不能匯入。
roster-more-faults = ……另有 { $count } 項。
roster-how = 請在每一欄上方選擇它的用途，勾選要略過的列，再更新預覽。
roster-sheet = 工作表
roster-heading-row = 標題列（沒有則填 0）
roster-update = 更新預覽
roster-import = 匯入
roster-cancel = 取消
roster-row = 列
roster-leave-out = 略過
roster-leave-out-row = 略過第 { $row } 列
roster-column = { $column } 欄
roster-not-read = 不讀取
roster-surname = 姓氏
roster-headings = 標題列
roster-new = 新增
roster-unchanged = 不變
roster-renamed = 改名
roster-renamed-from = 原為「{ $name }」
roster-left-out = 略過
roster-shortened = 前 { $most } 列之後，只列出改名、略過或有問題的列。
roster-summary = 新增 { $new } 人，改名 { $renamed } 人，不變 { $unchanged } 人
roster-summary-enrolled = { roster-summary }；全部報名 { $contest }
roster-summary-left-out = { $summary }；略過的列：{ $rows }

## Why a row is left out

roster-above-headings = 在標題列之上
roster-hidden = 在工作表中被隱藏
roster-hidden-rows = 這些列在工作表中被篩選或手動隱藏，因此略過：{ $rows }。
roster-chosen = 依您的選擇
roster-nobody-in-row = 沒有帳號和姓名
roster-more-headings = 也是標題
roster-note = 合計或附註

## Cells that cannot be used

roster-fault = { $place }：{ $cause }
roster-at-cell = 儲存格 { $cell }
roster-at-line = 第 { $line } 列
roster-error-value = 顯示錯誤 { $text }；請修正公式，或直接輸入內容
roster-rounded = 試算表把它變成了數字 { $text }，位數可能已經遺失；請把這一欄設為文字格式，再重新輸入
roster-regional-format = 日期或數字 { $text } 的顯示方式因電腦而異；請改用 yyyymmdd 之類的格式，或以文字輸入
roster-open-quote = 「{ $text }」跨了好幾列；是不是有引號沒有關上？
roster-no-heading = 「{ $text }」上方沒有標題；含逗號的姓名請加上引號
roster-empty-login = 帳號是空的；請填上，或略過這一列
roster-no-name = 「{ $login }」沒有姓名；請填上，或略過這一列
roster-login-also-on-line = 帳號「{ $login }」也出現在第 { $line } 列；每個人的帳號必須不同
roster-login-also-in-row = 帳號「{ $login }」也出現在第 { $row } 列；每個人的帳號必須不同
roster-staff-login = 「{ $login }」是工作人員的帳號；請換一個帳號，或略過這一列

## Choices that are needed, or cannot be followed

roster-no-login-column = 找不到帳號欄的標題；請指定哪一欄是帳號
roster-uneven-blocks = 每個帳號欄都要有同樣多的姓名欄，密碼欄則最多一個；請指定各欄的用途
roster-two-sheets = 工作表「{ $first }」和「{ $second }」都有名單；請一次選擇一個
roster-unknown-sheet = 沒有「{ $sheet }」這個工作表；現有的是：{ $sheets }
roster-empty-column = { $column } 欄是空的；請用字母指定欄，例如 B
roster-bad-column = 「{ $text }」不是欄的代號；請用 A 到 IV 的字母
roster-bad-rows = 「{ $text }」不是列號；請輸入數字

## Files that cannot be read

roster-nobody = 這個檔案沒有列出任何人
roster-too-large = 名冊最大 { $most } MiB
roster-too-many-people = 名冊最多 { $most } 人；請分成幾個檔案
roster-too-many-cells = 名冊最多 { $most } 個儲存格；請只保留需要的欄
roster-not-xlsx = 這不是可以讀取的 xlsx 活頁簿（{ $cause }）；請另存為 xlsx 或「CSV UTF-8」
roster-not-text = 這既不是文字檔，也不是 xlsx 活頁簿；請另存為 xlsx 或「CSV UTF-8」
roster-unknown-encoding = 「{ $encoding }」不是編碼名稱；請試試 big5、gbk、shift_jis 或 windows-1252
roster-wrong-encoding = 第 { $line } 列不是 { $encoding } 文字，檔案可能是 Big5 或 GBK 等舊編碼。請選擇它的編碼，或另存為 xlsx 或「CSV UTF-8」
roster-unclosed-quote = 第 { $line } 列：有引號沒有關上，因此無法讀取之後的內容
roster-raced = 「{ $login }」剛剛被別人新增了；請重新匯入名冊
step-passwords = 正在設定密碼
roster-importing = 正在匯入名冊
roster-renames-changed = 尚未匯入，因為會被更改的姓名和上一次預覽不同。請確認後再匯入一次。
roster-namesakes = 有 { $count } 個帳號屬於 { $groups } 的學生，姓名卻不同。他們是同一個人嗎？
roster-namesakes-detail = 如果不是，請給新學生不同的帳號，否則舊成績會掛到新的姓名下。
roster-namesake = { $login } 是 { $groups } 的 { $old }，將改為 { $new }
roster-rename-them = 是同一個人，更改姓名
roster-year = 年級
