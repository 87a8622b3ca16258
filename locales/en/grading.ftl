## Verdicts. Reports store these ids and their arguments: reword freely, but never remove or rename.

verdict-accepted = Accepted
verdict-wrong = Wrong answer
verdict-rejected = Not graded
all-right = { $count ->
    [one] Your output is right.
   *[other] All { $count } cases are right.
}
note-layout = Note: from line { $line } on, your spacing, blank lines or letter case differ from the statement. A stricter judge would object.
note-encoding = Note: your file has a byte order mark, UTF-16 text, or spaces or minus signs that are not ASCII. A stricter judge would object.
note-line-ends = Note: not every line ends in a plain line feed. A stricter judge might object.
case-value = Case { $case }: expected { $expected }, found { $found }.
case-text = Case { $case }: expected “{ $expected }”, found “{ $found }”.
case-missing = Case { $case } is missing.
all-cases-right = Every case has the right answer, but the output is not only those answers in order.
line-differs = Line { $line }: expected “{ $expected }”, found “{ $found }”.
line-extra = Line { $line } has extra text after the last answer: “{ $found }”.
line-ends-early = The output ends at line { $line }, where “{ $expected }” should follow.
line-spacing = Line { $line }: the spacing differs, and this problem compares it. Expected “{ $expected }”, found “{ $found }”.

## Slips of form

slip-stops-early = The output stops early: it ends in case { $case } of { $total }. Did your program crash, or was it still running?
slip-another-test = The file has { $found } cases, and this test has { $total }. Is it the output for another test?
slip-no-labels = The answers are right, but each needs a line “Case #k” before it.
slip-wrong-label = The answers are right, but the line “{ $found }” should read “Case #{ $case }”.
slip-unknown-label = No line reads “Case #k” as the statement asks. The output starts with “{ $found }”, not “Case #1”.
slip-run-together = The answers are right, but they are not parted by line ends. Print each on a line of its own, with nothing between.
slip-extra-text = All the right answers are there, mixed with extra text such as “{ $found }” on line { $line }. Take out debug lines and prompts.
slip-shifted-up = From case { $case } on, the output is shifted by one: each answer belongs to the next case, so one was skipped.
slip-shifted-down = From case { $case } on, the output is shifted by one: each answer belongs to the case before.
slip-too-high = Your numbers are off by a constant: each is { $by } too high. Check where your count starts.
slip-too-low = Your numbers are off by a constant: each is { $by } too low. Check where your count starts.
slip-spelling = The value is right but its spelling is not: print the whole number { $expected }, not { $found }.

## What is not an answer

reject-empty = The file is empty. Check that your program’s output went into it, then choose it or paste the output.
choose-a-file = Choose a file with your program’s output. Nothing was sent, so nothing was kept.
reject-input = This is an input, not an answer. Run your program on it and upload what the program prints.
reject-source = This looks like source code. The judge runs no programs: run yours on the input and upload what it prints.
reject-rich-text = This is rich text (RTF). Save it as plain text; in TextEdit, choose Format → Make Plain Text.
reject-document = This looks like a document ({ $kind }). Upload your program’s output as plain text, or paste it.
reject-web-page = This looks like a saved web page. Upload your program’s output as plain text, or paste it.
reject-program = This looks like a compiled program. Run it on the input and upload what it prints.
reject-archive = This looks like an archive ({ $kind }). Unpack it and upload the output file itself. For several tests, use the problem’s page and send a zip with each file named after its test: NAME.out.
reject-image = This looks like a picture ({ $kind }). Upload your program’s output as plain text, or paste it.
reject-binary = This is not text that the judge can read. Save your program’s output as plain text in UTF-8, or paste it.
reject-stale = This is the right answer to { $old }, but the test has changed since. Download the new input, { $new }, and run your program again.
reject-other-test = This is the right answer to “{ $other }”, but it was sent for “{ $test }”. Choose the problem and the test whose input you ran.

## Explanations

cases-right = { $right } of { $total } cases are right
hint = A likely cause
lesson-first = Case { $case }, the first wrong one
lesson-smallest = Case { $case }, the smallest wrong one
expected = Expected
found = Found
nothing = (nothing)
case-as-input = This case as an input
legend-right = right
legend-wrong = wrong
legend-mixed = some wrong; a mark stands for { $count } cases
moves = List of moves
step = Step along the route
step-back = Previous step
step-on = Next step
at-line = Line { $line }:{" "}
no-cases = The input has no cases.

## In a contest

verdict-late = Late
verdict-withheld = Received
late = This arrived at { $received }, and the time was up at { $end }. It is kept, but counts only if an admin or your teacher admits it.
feedback-cases = { $right } of { $total } cases are right.
feedback-right = Your output is right.
reject-old-attempt = This is the answer to your earlier input, { $old }. This attempt has a new one: download { $new } and run your program on it.
feedback-none = Your answer is kept. You will see the verdict once everyone’s time is up.
feedback-wrong = Your output is not right. You will see why once everyone’s time is up.

## What a checker program says. Reports store these ids.

checker = The checker
checker-says = The checker says: { $words }
checker-objects = The checker does not accept this output.
case-checker-says = Case { $case }: { $words }
case-checker-objects = Case { $case } is not accepted.
verdict-unjudged = Not judged yet
unjudged = The problem’s checker failed. That is not your fault and costs you nothing: your upload is kept with its time, and staff can have it judged. You may also send it again.
for-jury = From the checker, for staff only
your-answer-drawn = Your answer, drawn
answer-kept-until = Your output is not all right. This input can still earn points, so where it differs is kept back until { $until }. The sample shows everything.
answer-kept-while-hidden = Your output is not all right. This input may be set again, so where it differs is kept back while the problem is hidden.
verdict-waiting = Being checked
waiting-for-checker = Your answer is kept with its time, and waits for the problem’s checker. You need not send it again.
another-counts = This upload does not count. Another to the same input does, or it came after the last try that the rules allow.
## Beginners' slips

reject-undecodable = Line { $line } is not UTF-8 text. A program on Windows prints in the system’s own encoding, such as Big5 or GBK, unless it is told otherwise. Run it as “python -X utf8 solve.py”, or copy the output from its window and paste it here.
reject-crash = Your program crashed with “{ $cause }”, so nothing was graded. Mend it, and run it again.
reject-crash-at = Your program crashed at its line { $line } with “{ $cause }”, so nothing was graded. Mend it, and run it again.
slip-prompt = Line { $line } starts with “{ $found }”, which looks like a prompt. Print only the answers: in Python, write input() with nothing between the brackets.
slip-letter-case = The letter case differs: “{ $found }” should be “{ $expected }”.
slip-needs-full-width = The half-width “{ $found }” should be the full-width “{ $expected }”. Copy it from the statement.
slip-needs-half-width = The full-width “{ $found }” should be the half-width “{ $expected }”. Type it with an English keyboard.
submit-ignores-input = Your program ignored standard input, and printed the answer to another input. If it opens a file such as input.txt, have it read standard input instead.
submit-same-as-sample = Your program printed the same as for the sample. Has it ignored standard input, and read a file such as input.txt?
answer-valid = Your answer is valid.
objective-beside-best = Its objective is { $objective }, and the best is { $best }.
objective-improves = It improves on your { $before }.
objective-does-not-improve = It is no improvement, so your { $own } still counts.
reference-plan = The judge’s own answer, which may not be the best
trait-setters = { $tag }
try-anew = Try again
batch-unanswered = No file came for: { $tests }.
batch-first-wrong = The first that is wrong: { $test }
line-lacks-end = Line { $line }: a line break is missing before “{ $next }”. The layout counts in this problem.
line-has-extra-end = Line { $line }: there is a line break too many before “{ $next }”. The layout counts in this problem.
line-spaces = Line { $line }: “{ $next }” needs { $count ->
    [one] one space
   *[other] { $count } spaces
} before it, not { $found }. The layout counts in this problem.
