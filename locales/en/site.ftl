## Every page

verbatim = { $text }
skip = Skip to the content
site = Site
language = Language
copy = Copy
copied = Copied

## Problems

problems = Problems
tagline = Your computer runs it. We check the answer.
how-download = Read a problem.
how-run = Write Python in the page, or any language on your own computer.
how-upload = Hand it in. If it is wrong, we show you where and why.
test-count = { $count ->
    [one] { $count } test
   *[other] { $count } tests
}
case-count = { $count ->
    [one] { $count } case
   *[other] { $count } cases
}
point-count = { $points } points
sample = Sample
input = Input
output = Output
test = Test
points = Points
size = Size
download = Download
download-an-input = Download an input
run-your-program = Run your program
show-commands = Commands to copy
all-in-one = Download, run and upload in one line
upload-your-output = Upload your output
choose-or-drop = Choose a file, or drop it here
submit = Submit
stuck = Stuck?
editorial = Editorial
read-editorial = Read the editorial (it gives the solution away)

## Your own input

try-own = Try your own input
try-own-about = Get the right output for an input of up to 1 MiB.
your-input = Your input
your-output-optional = Your output, to compare (optional)
solve-it = Solve it
reference-output = The right output
case-of = Case { $case } of { $total }

## Results

upload-another = Upload another
download-current = Download the current input
file = File
received = Received

## Errors

back-to-problems = Back to the problems
error-invalid = That did not work
error-forbidden = Not open to you
error-not-found = Not found
error-too-large = Too large
error-too-often = Too many tries
error-unavailable = The judge is busy
error-internal = The judge has failed
unknown-page = There is no page at this address.
unknown-problem = There is no problem “{ $name }”. The problems are: { $known }.
unknown-test = There is no test “{ $name }”. The tests are: { $known }.
unknown-submission = There is no such submission. Check that the whole address was copied.
no-editorial = This problem has no editorial.
too-large = The limit is { $limit } ({ $bytes } bytes), and this is larger. Check that it is the right file, and that your program does not print without end.
too-many-files = Send at most { $most } files at once.
too-often = { $count ->
    [one] Too many requests. Try again in a second.
   *[other] Too many requests. Try again in { $count } seconds.
}
no-answer = No answer came with the form. Send a file as “answer”, or pasted output as “text”.
not-a-form = This address takes a form sent as multipart/form-data.
upload-broken = The upload did not arrive whole ({ $cause }). Nothing was graded; send it again.
bad-request = The request could not be read: { $cause }
wrong-method = This address does not take that kind of request. Go back and use the page’s own form or link.
cross-site = This request came from another site, so it was refused. Use the judge’s own page.
try-again = The judge is too busy just now, or cannot use its storage. This does not count against you; try again in a few seconds.
our-fault = The fault is ours, and nothing was counted against you. Try again, and tell whoever runs this judge if it goes on.
error-full = No room left
anonymous-budget = The room for uploads without an account is used up. Log in, or ask the admin to allow more.
two-answers = The form had both a file and pasted text, so nothing was graded. Go back and send just one.
no-solver = This problem has no solver in the judge, so it cannot answer an input of your own.
not-json = Send JSON such as { $example }. This is not: { $cause }
client-title = Every test with one command
client-about = With the outjudge program on your own computer. In place of ./solve, write what starts your program, such as python solve.py.
client-login = Once
client-submit = Tries the samples, then sends each test
download-keep = If your browser calls the download insecure, choose Keep. It says so of any site without HTTPS.
deleted-meanwhile = Something that this needs has just been deleted, so nothing was kept. Load the page again.
answer-has-no-name = This answer has no file name that says which test it is for. Choose its test, and send it again.
paste-output = Paste what your program prints
or-choose = Or choose a file, or drop it here
run-about = Give the input to your program on your own computer.
jump-to-tests = Go to your answer
download-input = Download the input
send-an-answer = Send an answer
input-needs-taking = This test’s input has to be taken first. Use the button on the problem’s page.
runs-of = { $count } inputs, all of which must be right
## The editor's frame. What its script says is in editor.ftl.

lead-choice = How to answer
lead-editor = Write Python here
lead-files = Use files
workplace-run = Run
workplace-hand-in = Hand in
workplace-stop = Stop
workplace-typed = Run on an input that you type
workplace-keys = Ctrl+Enter runs, and Ctrl+Shift+Enter hands in. Esc and then Tab leaves the editor.
workplace-licences = Licences
no-editor = This judge was built without Node.js, so its pages have no Python editor. Use a release archive, or install Node.js 20 or later and build it again.
