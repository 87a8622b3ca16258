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

## The files of a problem folder or package

package-path-leaves = "{ $path }" leads out of the package, or nowhere
package-several = it holds several packages ({ $folders }); import one at a time
package-file-twice = "{ $path }" is in the zip twice
package-size-is-false = "{ $path }" is larger than it claims
package-text-too-large = { $path } is larger than { $most } MiB
package-not-text = { $path }: line { $line } is not UTF-8 text; save the file as UTF-8
package-too-many-files = a package may have { $most } files at most
package-too-large = { $what } is too large: unpacked, a file may have { $file } MiB and a package { $total } GiB
package-itself = the package

## ICPC packages

icpc-key-misplaced = { $path }: "{ $key }" would decide how answers are judged, but is misspelt or in the wrong file
icpc-key-unknown = { $path }: the key "{ $key }" is unknown, and was ignored
icpc-unknown-format = problem.yaml: the format "{ $format }" is unknown; we read { $known }
icpc-cannot-judge = the problem { $why }. An ICPC package's programs are not run, so it could not be judged rightly. A problem folder can have a checker, in the ICPC convention too
icpc-is-interactive = is interactive
icpc-is-multi-pass = is multi-pass
icpc-has-validator = has a custom output validator
icpc-unknown-kind = has the unknown type or validation "{ $kind }"
icpc-validator-unused = output_validators is not used, since problem.yaml asks for the default validation
icpc-no-input = { $path } has no .in file, and was ignored
icpc-no-answer = { $path } has no answer; add { $stem }.ans
icpc-same-name = { $other }.in and { $path } would both be the test "{ $name }"; rename one
icpc-no-tests = there are no .in files in { $folder }
icpc-has-grader = { $folder } has a custom grader. An ICPC package's programs are not run, so it could not be scored rightly
icpc-aggregation-ignored = { $folder }: score_aggregation is ignored, as the folder is no group with a score
icpc-require-pass-ignored = { $folder }: require_pass is ignored for { $required }; both must be secret groups with a score
icpc-loose-tests = { $tests } secret tests are in no group with a score; they share the { $left } points that are left of { $full }
pandoc-missing = pandoc, which converts LaTeX, is not installed; install it and start outjudge again
pandoc-failed = pandoc failed: { $words }
editorial-is-pdf = an editorial cannot be a PDF
editorial-left-out = { $path } is left out: { $cause }
link-missing = the link to "{ $target }" leads to no file that the page may offer, so it is plain text
figure-unreadable = { $path } is not a PDF of up to { $most } MiB that can be read, so that figure is left out
too-many-formulas = a page may have { $most } formulas at most
title-too-long = a title may have { $most } characters at most
warnings-cut = only the first { $most } warnings are shown
