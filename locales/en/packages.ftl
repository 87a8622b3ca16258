## Imported statements

statement-in = Statement:
open-pdf = Open the statement (PDF)
latex-source = This statement is shown as its LaTeX source. To show it properly, a setter can add { $file } to the package and import it again.
group-points = Points are for the whole group

## Many answers at once. Batches store these ids.

download-all = Download all inputs as a zip
take-all = Take all unsolved inputs as a zip
take-all-timed = Take all unsolved inputs as a zip, and start their timers
all-at-once = All at once
by-file-name = Several: match by file name
several-about = For several tests, send a zip or several files, each named after its test or its input.
your-files = Your files
batch-counts = Files: { $files }. Graded: { $graded }. Others: { $left }.
left-over = Set aside
file-unmatched = Its name is not that of a test.
file-ambiguous = Its name could mean any of: { $known }.
file-twice = More than one file is named after { $test }, so none was used.
file-earlier = Its name is that of an earlier download, so it was not used.
file-is-input = This is the input; the file beside it was used.
file-input = This is an input.
file-source = This is source code.
file-named-as-input = Its name is that of an input, and another file is named after the same test.
no-file-matched = No file is named after a test, so nothing was graded. The files: { $found }. The tests: { $known }. Name each output after its test, as NAME.out, or choose one test and send one output.
no-attempt = Take this test’s input first.
bad-zip = This is not a zip file that can be read ({ $cause }).
