#!/usr/bin/env python3
"""Calls a problem's own program, and answers as an ICPC validator does: 42 for yes and 43 for no."""
import json
import os
import subprocess
import sys

HERE = os.path.dirname(os.path.abspath(__file__))
COMMAND = [word.replace("{here}", HERE) for word in __COMMAND__]
# "input" for an input validator, or else the convention of a checker.
ROLE = __ROLE__
# The least score of a right answer: a full credit, or else any objective.
LEAST_SCORE = __LEAST_SCORE__
IS_FOREIGN = __IS_FOREIGN__
YES, NO = 42, 43


def call(*arguments):
    return subprocess.run(COMMAND + list(arguments), capture_output=True, text=True, errors="replace")


def require(is_well, run):
    if not is_well:
        sys.exit("the checker ended with status %d: %s" % (run.returncode, run.stderr))


def has_full_credit(line):
    words = line.lower().split()
    return words[0] == "ok" or words[0] == "score" and float(words[1]) >= LEAST_SCORE


def points(run):
    return float(run.stderr.replace("points", "", 1).split()[0])


def check(given, upload, answer):
    """Returns whether the upload is right, and what the checker says about it."""
    if ROLE == "testlib":
        run = call(given, upload, answer, *sys.argv[4:])
        if run.stderr.startswith("partially correct ("):
            return run.stderr.startswith("partially correct (200)"), run.stderr
        require(run.returncode in (0, 1, 2, 4, 7, 8), run)
        if run.returncode == 7:
            # Another judge's checker has a scale of its own, on which only the jury's points are surely enough.
            jury = call(given, answer, answer, *sys.argv[4:]) if IS_FOREIGN else None
            if jury is not None and jury.returncode != 7:
                return False, run.stderr
            return points(run) >= (LEAST_SCORE if jury is None else points(jury)), run.stderr
        return run.returncode == 0, run.stderr
    arguments = {"cms": (given, answer, upload), "terry": (given, upload)}.get(ROLE, (given, upload, answer))
    run = call(*arguments)
    require(run.returncode == 0 and run.stdout.strip(), run)
    if ROLE == "cms":
        return float(run.stdout.split()[0]) >= LEAST_SCORE, run.stderr
    if ROLE == "terry":
        return json.loads(run.stdout)["score"] >= LEAST_SCORE, run.stdout
    objections = [line for line in run.stdout.splitlines() if line.strip() and not has_full_credit(line)]
    return not objections, "\n".join(objections[:10])


def main():
    if ROLE == "input":
        return YES if subprocess.call(COMMAND) == 0 else NO
    if ROLE == "icpc":
        return subprocess.call(COMMAND + sys.argv[1:])
    given, answer, feedback = sys.argv[1:4]
    try:
        text = sys.stdin.buffer.read().decode("utf-8-sig")
    except UnicodeDecodeError:
        return NO
    upload = os.path.join(feedback, "upload")
    with open(upload, "w", encoding="utf-8") as file:
        file.write(text.replace("\r\n", "\n"))
    is_right, message = check(given, upload, answer)
    os.remove(upload)
    with open(os.path.join(feedback, "judgemessage.txt"), "w", encoding="utf-8") as file:
        file.write(message)
    return YES if is_right else NO


sys.exit(main())
