## The pages

roster-title = 导入名册
roster-about = 直接使用学校的表格即可：xlsx、CSV 或 TSV。导入前会先预览，您可以指定各列的用途，或跳过某些行。重复导入同一批人不会有任何改变。
roster-drop = 选择文件，或拖到这里
roster-choose-file = 请选择名册文件。
roster-encoding = 编码
roster-unicode = Unicode 或 xlsx
roster-western = 西欧
roster-enroll = 同时报名比赛
roster-no-contest = 不报名
roster-preview = 预览
roster-check = 核对名册
roster-not-yet = { $summary }。目前尚未导入。
roster-cannot-import = 这份名册还不能导入。
roster-more-faults = ……另有 { $count } 项。
roster-how = 请在每一列上方选择它的用途，勾选要跳过的行，再更新预览。
roster-sheet = 工作表
roster-heading-row = 表头行（没有则填 0）
roster-update = 更新预览
roster-import = 导入
roster-cancel = 取消
roster-row = 行
roster-leave-out = 跳过
roster-leave-out-row = 跳过第 { $row } 行
roster-column = { $column } 列
roster-not-read = 不读取
roster-surname = 姓氏
roster-headings = 表头行
roster-new = 新增
roster-unchanged = 不变
roster-renamed = 改名
roster-renamed-from = 原为“{ $name }”
roster-left-out = 跳过
roster-shortened = 前 { $most } 行之后，只列出改名、跳过或有问题的行。
roster-summary = 新增 { $new } 人，改名 { $renamed } 人，不变 { $unchanged } 人
roster-summary-enrolled = { roster-summary }；全部报名 { $contest }
roster-summary-left-out = { $summary }；跳过的行：{ $rows }

## Why a row is left out

roster-above-headings = 在表头行之上
roster-hidden = 在工作表中被隐藏
roster-hidden-rows = 这些行在工作表中被筛选或手动隐藏，因此跳过：{ $rows }。
roster-chosen = 按您的选择
roster-nobody-in-row = 没有账号和姓名
roster-more-headings = 也是表头
roster-note = 合计或附注

## Cells that cannot be used

roster-fault = { $place }：{ $cause }
roster-at-cell = 单元格 { $cell }
roster-at-line = 第 { $line } 行
roster-error-value = 显示错误 { $text }；请修正公式，或直接输入内容
roster-rounded = 表格软件把它变成了数字 { $text }，位数可能已经丢失；请把这一列设为文本格式，再重新输入
roster-regional-format = 日期或数字 { $text } 的显示方式因电脑而异；请改用 yyyymmdd 之类的格式，或以文本输入
roster-open-quote = “{ $text }”跨了好几行；是不是有引号没有闭合？
roster-no-heading = “{ $text }”上方没有表头；含逗号的姓名请加上引号
roster-empty-login = 账号是空的；请填上，或跳过这一行
roster-no-name = “{ $login }”没有姓名；请填上，或跳过这一行
roster-login-also-on-line = 账号“{ $login }”也出现在第 { $line } 行；每个人的账号必须不同
roster-login-also-in-row = 账号“{ $login }”也出现在第 { $row } 行；每个人的账号必须不同
roster-staff-login = “{ $login }”是工作人员的账号；请换一个账号，或跳过这一行

## Choices that are needed, or cannot be followed

roster-no-login-column = 找不到账号列的表头；请指定哪一列是账号
roster-uneven-blocks = 每个账号列都要有同样多的姓名列，密码列则最多一个；请指定各列的用途
roster-two-sheets = 工作表“{ $first }”和“{ $second }”都有名单；请一次选择一个
roster-unknown-sheet = 没有“{ $sheet }”这个工作表；现有的是：{ $sheets }
roster-empty-column = { $column } 列是空的；请用字母指定列，例如 B
roster-bad-column = “{ $text }”不是列的代号；请用 A 到 IV 的字母
roster-bad-rows = “{ $text }”不是行号；请输入数字

## Files that cannot be read

roster-nobody = 这个文件没有列出任何人
roster-too-large = 名册最大 { $most } MiB
roster-too-many-people = 名册最多 { $most } 人；请分成几个文件
roster-too-many-cells = 名册最多 { $most } 个单元格；请只保留需要的列
roster-not-xlsx = 这不是可以读取的 xlsx 工作簿（{ $cause }）；请另存为 xlsx 或“CSV UTF-8”
roster-not-text = 这既不是文本文件，也不是 xlsx 工作簿；请另存为 xlsx 或“CSV UTF-8”
roster-unknown-encoding = “{ $encoding }”不是编码名称；请试试 big5、gbk、shift_jis 或 windows-1252
roster-wrong-encoding = 第 { $line } 行不是 { $encoding } 文本，文件可能是 GBK 或 Big5 等旧编码。请选择它的编码，或另存为 xlsx 或“CSV UTF-8”
roster-unclosed-quote = 第 { $line } 行：有引号没有闭合，因此无法读取之后的内容
roster-raced = “{ $login }”刚刚被别人添加了；请重新导入名册
step-passwords = 正在设置密码
roster-importing = 正在导入名单
roster-renames-changed = 尚未导入，因为会被更改的姓名和上一次预览不同。请确认后再导入一次。
roster-namesakes = 有 { $count } 个账号属于 { $groups } 的学生，姓名却不同。他们是同一个人吗？
roster-namesakes-detail = 如果不是，请给新学生不同的账号，否则旧成绩会挂到新的姓名下。
roster-namesake = { $login } 是 { $groups } 的 { $old }，将改为 { $new }
roster-rename-them = 是同一个人，更改姓名
roster-year = 年级
