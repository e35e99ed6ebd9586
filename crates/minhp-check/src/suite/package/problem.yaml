# The title, which is also the \problemname in problem_statement/problem.en.tex and the first line
# of problem.txt. The short name is the name of this folder.
name: Minimum HP

# Fill these in before you publish the problem.
#
# author: Your name
# source: Your course or contest
# uuid: The one that verifyproblem suggests

# One of: cc0, cc by, cc by-sa, educational, permission, public domain.
license: unknown

validation: default

# Kattis takes the time limit from the slowest accepted submission. If you allow a slower language
# than C++, add a solution in it to submissions/accepted. DOMjudge's is in domjudge-problem.ini.
limits:
  time_multiplier: 5
