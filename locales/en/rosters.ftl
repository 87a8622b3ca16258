## The pages

roster-title = Import a roster
roster-about = Use the school’s spreadsheet as it is: xlsx, CSV or TSV. You see a preview first, where you can say which column is which and leave rows out. Importing the same people again changes nothing.
roster-drop = Choose a file, or drop it here
roster-choose-file = Choose the roster’s file.
roster-encoding = Encoding
roster-unicode = Unicode, or xlsx
roster-western = Western European
roster-enroll = Also enroll in
roster-no-contest = no contest
roster-preview = Preview
roster-check = Check the roster
roster-not-yet = { $summary }. Nothing has been imported yet.
roster-cannot-import = This roster cannot be imported yet.
roster-more-faults = …and { $count } more.
roster-how = Say above each column what it holds, tick the rows to leave out, and update the preview.
roster-sheet = Sheet
roster-heading-row = Row of headings (0 for none)
roster-update = Update the preview
roster-import = Import
roster-cancel = Cancel
roster-row = Row
roster-leave-out = Leave out
roster-leave-out-row = Leave out row { $row }
roster-column = Column { $column }
roster-not-read = Not read
roster-surname = Surname
roster-headings = headings
roster-new = new
roster-unchanged = unchanged
roster-renamed = renamed
roster-renamed-from = from “{ $name }”
roster-left-out = left out
roster-shortened = After the first { $most } rows, only those that are renamed, left out or at fault are listed.
roster-summary = { $new } new, { $renamed } renamed, { $unchanged } unchanged
roster-summary-enrolled = { roster-summary }; all enrolled in { $contest }
roster-summary-left-out = { $summary }; rows left out: { $rows }

## Why a row is left out

roster-above-headings = above the headings
roster-hidden = hidden in the sheet
roster-hidden-rows = These rows are hidden in the sheet, by a filter or by hand, and are left out: { $rows }.
roster-chosen = by your choice
roster-nobody-in-row = no login or name
roster-more-headings = more headings
roster-note = a total or a note

## Cells that cannot be used

roster-fault = { $place }: { $cause }
roster-at-cell = cell { $cell }
roster-at-line = line { $line }
roster-error-value = it shows the error { $text }; mend the formula or type the value
roster-rounded = the spreadsheet has turned this into the number { $text }, and digits may be lost; format the column as text and enter it again
roster-regional-format = how the date or number { $text } looks depends on the computer; give it a format such as yyyymmdd, or enter it as text
roster-open-quote = "{ $text }" runs over several lines; is a quote left open?
roster-no-heading = "{ $text }" is under no heading; put quotes round a name that has a comma
roster-empty-login = the login is empty; fill it in or leave the row out
roster-no-name = "{ $login }" has no name; fill it in or leave the row out
roster-login-also-on-line = the login "{ $login }" is also on line { $line }; each person needs their own
roster-login-also-in-row = the login "{ $login }" is also in row { $row }; each person needs their own
roster-staff-login = "{ $login }" is a staff account; choose another login or leave the row out

## Choices that are needed, or cannot be followed

roster-no-login-column = no row names a login column; say which column has the logins
roster-uneven-blocks = each login column needs the same number of name columns, and one password column or none; say which column is which
roster-two-sheets = the sheets "{ $first }" and "{ $second }" both list people; choose one at a time
roster-unknown-sheet = there is no sheet "{ $sheet }"; the sheets are: { $sheets }
roster-empty-column = column { $column } is empty; name a column by its letter, such as B
roster-bad-column = "{ $text }" is not a column; give its letter, from A to IV
roster-bad-rows = "{ $text }" does not name rows; give their numbers

## Files that cannot be read

roster-nobody = nobody is listed in this file
roster-too-large = a roster may have { $most } MiB at most
roster-too-many-people = a roster may have { $most } people at most; split the file
roster-too-many-cells = a roster may have { $most } cells at most; keep only the columns that it needs
roster-not-xlsx = this is not an xlsx workbook that can be read ({ $cause }); save it as xlsx or "CSV UTF-8"
roster-not-text = this is neither text nor an xlsx workbook; save it as xlsx or as "CSV UTF-8"
roster-unknown-encoding = "{ $encoding }" is not an encoding; try big5, gbk, shift_jis or windows-1252
roster-wrong-encoding = line { $line } is not { $encoding } text, so the file may be in a legacy encoding such as Big5 or GBK. Name its encoding (--encoding big5, gbk or windows-1252 on the command line), or save it as xlsx or "CSV UTF-8"
roster-unclosed-quote = line { $line }: a quote is opened and never closed, so the lines below cannot be read
roster-raced = "{ $login }" was added by someone else just now; import the roster again
step-passwords = Making passwords
roster-importing = Importing the roster
roster-renames-changed = Nothing was imported yet, because the names that would change are not those of the last preview. Check them, and import again.
roster-namesakes = { $count ->
    [one] One login belongs to a pupil of { $groups } who has another name. Is it the same person?
   *[other] { $count } logins belong to pupils of { $groups } who have other names. Are they the same people?
}
roster-namesakes-detail = If not, give the new pupils logins of their own, or the old marks would get the new names.
roster-namesake = { $login } is { $old } of { $groups }, and would become { $new }
roster-rename-them = They are the same: rename them
roster-year = Year of school
