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
package-several = it holds several problems ({ $folders }); name one of them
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
icpc-unknown-kind = has the unknown type or validation "{ $kind }"
icpc-validator-unused = output_validators is not used, since problem.yaml asks for the default validation
icpc-no-input = { $path } has no .in file, and was ignored
icpc-no-answer = { $path } has no answer; add { $stem }.ans
icpc-same-name = { $other }.in and { $path } would both be the test "{ $name }"; rename one
icpc-no-tests = there are no .in files in { $folder }
icpc-has-grader = { $folder } has a custom grader, which is not run here, so it could not be scored rightly
icpc-require-pass-ignored = { $folder }: require_pass is ignored for { $required }; both must be folders of secret tests, and neither may lie within a group
icpc-loose-tests = { $tests } secret tests are in no group with a score; they share the { $left } points that are left of { $full }
pandoc-missing = pandoc, which converts LaTeX, is not installed; install it and start outjudge again
pandoc-failed = pandoc failed: { $words }
editorial-is-pdf = an editorial cannot be a PDF
editorial-left-out = { $path } is left out: { $cause }
link-missing = the link to "{ $target }" leads to no file that the page may offer, so it is plain text
figure-unreadable = { $path } is not a PDF of up to { $most } MiB that can be read, so that figure is left out
too-many-formulas = a page may have { $most } formulas at most
title-too-long = a title may have { $most } characters at most
origin-too-long = the credit (`origin`, or the source, authors and licence together) may have { $most } characters at most
warnings-cut = only the first { $most } warnings are shown
manifest-is-txt = there is a { $name }.txt but no { $name }; take the .txt, which may be hidden, off its name
package-lacks = the package names "{ $path }", but has no such file
package-link-left-out = { $path } is a link that leads out of the package, or nowhere, and was left out
not-a-number = { $key } must be a number, not "{ $found }"
cannot-judge = the problem { $why }, so it cannot be judged from an answer file
is-interactive = is interactive
is-multi-pass = is multi-pass
like-wrong-solution = Your output is what the jury’s wrong solution “{ $name }” prints.
samples-have-points = the package gives points for samples; here a sample has none, since its answer is public
input-left-out = { $path } has no answer file, so that test and its points were left out
icpc-bad-embargo = problem.yaml: embargo_until must be a date such as 2030-05-31, not "{ $found }"
icpc-include = the files in include are meant to be compiled with a contestant's program, and are not offered here; put what contestants need in attachments
icpc-validator-missing = problem.yaml asks for a custom output validator, but output_validators has none
icpc-validator-undeclared = problem.yaml does not say "validation: custom", but the package has an output validator, which is used
icpc-validator-language = the output validator ({ $files }) is in no language that we build; add build and run scripts beside it
icpc-validators-several = any of these could be the output validator: { $files }; keep one, or add build and run scripts
icpc-too-deep = { $folder } lies more than { $most } folders deep
icpc-case-files = { $stem }.files is left out: a contestant gets only a test's .in file
icpc-case-args = { $stem } has args for the contestant's program, which contestants are not told; say them in the statement
icpc-sample-override = { $path } is not used: a sample is shown and downloaded as its .in and .ans files
icpc-minimises = the package wants the lowest score; here a test is worth { $points } points times the lowest score known, divided by one's own
icpc-reject-score = { $folder }: reject_score is ignored; a wrong answer earns 0
icpc-beyond-range = { $folder }: its tests add up to more than its range allows, so it is one group of { $most } points, all or nothing
icpc-approximated = { $folder }: a partly right set of answers may score otherwise here than the package's rules say; check its points with "tests list"
icpc-unknown-aggregation = score_aggregation is pass-fail, sum or min, not "{ $found }"
domjudge-points = domjudge-problem.ini: points = { $points } is ignored; the tests share 100
domjudge-checker-elsewhere = domjudge-problem.ini names the checker "{ $name }", which is on a DOMjudge server and not in the package; put its source in output_validators
terry-no-managers = there is a task.yaml but no managers folder, so this is no Terry task; tasks for CMS are not read
terry-manager-missing = managers has no source of the { $role }, such as { $role }.py
terry-no-score = max_score is missing
polygon-no-tests = problem.xml has no tests but samples in its testset "tests"
polygon-test-missing = the test { $test } is not in the package, and cannot be generated here; download the full package from Polygon
polygon-needs-full-package = the package lacks answers, and its main solution uses files or a language that we do not build; download the full package from Polygon
plain-settings-ignored = { $path } is another judge's file of settings, and is not read: the tests share 100 points evenly, in no groups
plain-same-name = { $other } and { $path } would both be the test "{ $name }"; rename one
plain-no-tests = there is no pair such as 1.in with 1.out, apart from samples
plain-no-answer = { $path } has no answer; add a file of the same name that ends in .out or .ans
plain-unmatched = { $path } is named like half of a test, but has no other half, and was left out
plain-checker-unknown = { $path } does not use testlib, so nothing says how to call it; add a problem.toml that names it and its convention
plain-testlib-missing = { $path } needs testlib.h; put that file beside it
plain-which-statement = any of these could be the statement, so none is shown: { $files }; name it statement.md or statement.pdf
slug-for-several = a slug names one problem, and there are { $count }; leave it out, or import them one at a time
mistakes-left-out = these wrong solutions cannot be built here, so they give no hints: { $programs }
checker-fails-on = the checker fails on the answer files of { $count } of the tests, so uploads to those may stay unjudged. The first: { $first }
checker-refuses-answers = the checker gives nothing for the package's own answer files of { $tests }; that is right only if they hold notes for the checker, and no real answers
import-embargo = its authors ask that it not be published before { $until }, so it is hidden unless you chose to show it
import-slug-taken = the slug { $slug } belongs to "{ $title }", which has another title, origin or inputs. To keep both, import this problem by itself under another slug. To replace that one, give the slug { $slug } yourself: in the form, or with --slug { $slug }
imported-several = { $imported } of { $total } problems were imported
despite-broken-links = these links lead out of the package or nowhere, so put the files in their place: { $paths }
plain-program-unused = { $path } is not used, and answers are compared word by word. If it is the checker, name it checker and write it with testlib, or make a problem folder
import-passed-over = No problem was found in these folders: { $folders }.
page-too-intricate = a page may have { $elements } elements and formulas at most, nested up to { $depth } deep; shorten it, or give it as a PDF
figure-needs-poppler = { $path } is left out: a PDF figure needs Linux and pdftocairo (the package poppler-utils) on the server; or give it as PNG or SVG
