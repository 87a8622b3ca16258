## Reading a problem folder

no-manifest = no problem was found there. We know a problem folder (problem.toml), packages of ICPC, DOMjudge, Polygon, Hydro, ZeroJudge, CMS and Terry, and plain pairs such as 1.in with 1.out
manifest-key = { $file }, line { $line }, { $key }
manifest-curly-quotes = this line has curly quotes; use straight ones, "
manifest-file-missing = the folder has no file "{ $path }"
manifest-file-case = the folder has no file "{ $path }", but has "{ $namesake }"; letter case matters
manifest-not-a-program = "{ $path }" is not a program; name a .py, .cpp, .c, .java, .rs or .sh file, without a command before it
manifest-choice = "{ $word }" is not one of { $known }
manifest-translations = give a text of 1 to { $most } characters in quotes, or one for each language, as in {"{"} en = "…", zh-Hant = "…" {"}"}
manifest-checker = write "check.py", or {"{"} program = "check.cpp", convention = "testlib" {"}"}
manifest-compare-and-checker = a problem has either a checker or "compare", not both
manifest-name = "{ $name }" cannot be a name; use the letters a to z, digits, - and _
manifest-twice = { $name } is used twice
manifest-too-many = a problem may have { $most } of these at most
manifest-test-count = a problem has from 1 to { $most } tests
manifest-limit = give a value such as { $example }, of { $most } at most
manifest-file-or-generator = a test needs either "file" or "generator", and not both
manifest-generator = give a program and its arguments, as in "gen.py {"{"}seed{"}"} 100", with every quote closed
manifest-no-answer = nothing says what is right for this test; add { $path }, a solver or a checker
manifest-no-solver = a generated test needs a solver or a checker
sources-too-large = the programs and the files beside them take more than { $limit }; the largest is "{ $largest }"
pages-same-language = { $one } and { $other } are in the same language; keep one
test-has-no-points = the test { $test } has no "points", so it is worth 0
file-ignored = { $path } is ignored; if it is meant to count, name it { $name }
solver-prompts = { $program }, line { $line }: the prompt of input("…") is printed, and becomes part of the right answer; write input()
manifest-backslash = write / in a path, not \
manifest-key-too-low = this key is about the whole problem; move it above the first [[tests]]
manifest-points = write a number, without quotes
on-input = on the input that starts "{ $start }"
no-statement = there is no statement; add { $path }
image-missing = the image "{ $image }" is not a picture beside the statement, so it is left out
formula-as-typed = the formula "{ $formula }" is shown as typed
statement-as-source = the { $language } statement is shown as LaTeX source ({ $cause }); to show it properly, add { $file } and import again
statement-loses = { $path }: what { $command } stands for cannot be shown; add a PDF

## Verifying a problem

step-building = Building { $program }
step-verifying = Trying the test { $test }
step-storing = Storing the test { $test }
check-builds = every program builds
check-inputs = inputs are valid and have answers
check-seeds = a seed repeats, and two seeds differ
check-checker = the checker accepts the jury's answer and survives bad uploads
check-cases = inputs and answers divide into the same cases
check-drawer = the drawer draws
check-mistakes = every scored test catches every mistake
check-limits = programs fit their limits
check-failed = the check "{ $check }" failed
test-named = test { $test }
test-with-seed = test { $test }, seed { $seed }
generator-prints-nothing = { $program } printed nothing; an input goes to standard output, not into a file
seed-does-not-repeat = { $program } printed two different inputs for one seed. Seed its random numbers with {"{"}seed{"}"}, and use neither the clock nor the order of a set
seeds-do-not-differ = { $program } printed the same input of { $test } for three seeds, so contestants could share answers. Seed its random numbers with that argument
generator-takes-no-seed = the generator of { $test } is given no {"{"}seed{"}"}, so everyone gets the same input
answers-do-not-differ = three inputs of { $test } have the same answer, so contestants could share it
answer-is-empty = the answer to { $test } is empty
jurys-answer = the jury's answer
solvers-output = the solver's output
answer-within-file = its answer within the whole file
output-of = the output of { $program }
not-accepted = { $what } is not accepted. { $why }
upload-empty = an empty upload
upload-cut-short = an upload that is cut short
upload-garbage = an upload of words where numbers are due
upload-huge-numbers = an upload whose numbers are all 1999999999
checker-accepts-anything = the checker accepts it
marks-without-answers = the input of { $test } has case marks, but answers are compared whole; set answers = "lines" or "labelled" to show which cases are wrong
answer-has-no-cases = the answer does not divide into cases as "answers" says
case-counts-differ = the input has { $marked } case marks (%%), but the answer has { $answered } cases
case-alone = case { $case } as an input by itself (see "count_first" and "last_line")
mistake-survives = { $program }, the mistake { $mistake }, is accepted. Make the generator print a case that exposes it, whatever the seed
mistake-crashes = the mistake { $mistake } fails on { $test }, so its hint cannot be given there: { $how }
near-time-limit = { $program } took { $seconds } s of its { $limit } s, and may fail on another seed or a slower machine; raise "time" under [limits]
check-own-answers = the checker works on the package's own answers
runs-count = Give a whole number from 1 to { $most }.
runs-unfit = All of a test’s runs must be right, so it cannot be a sample, be in a group, or have a scoring of its own.
runs-need-seed = Each run needs an input of its own. Give the test a generator that takes { "{seed}" }.
mistake-survives-runs = The mistake { $mistake } ({ $program }) passes all of the runs. Give the test more runs, or have its generator make the case that catches it more often.
starter-unfit = Everyone is shown the starter code, so give it a Python file of its own, which is none of the problem’s programs.
