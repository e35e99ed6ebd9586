# Fill in the fields below before you publish the problem. Its title is the \problemname in
# problem_statement/problem.en.tex, and its short name is the name of this folder.
#
# author: Your name
# source: Your course or contest
# rights_owner: Whoever owns the problem
# uuid: The one that verifyproblem suggests

# One of: cc0, cc by, cc by-sa, educational, permission, public domain.
license: unknown

validation: default

# The judge takes the time limit from the slowest accepted submission. If you allow a slower
# language than C++, add a solution in it to submissions/accepted.
limits:
  time_multiplier: 5
