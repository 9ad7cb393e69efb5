# Model-written for this course, answers included: none of it comes from a teacher or a real exam.
# `source_type` is the kind of practice. `source_file` is given only where a question adapts that file.

- id: loops-in-sequence
  node: analysis
  chapter: 1
  type: choice
  belt: white
  question: >-
    A function makes one pass over n items, and afterwards compares every pair of them. What is its running
    time?
  options:
    - Θ(n)
    - Θ(n³)
    - Θ(n²)
    - Θ(n log n)
  answer: C
  explanation: >-
    Stages that follow one another add: n + n(n − 1)/2 steps, in which the quadratic term wins. Costs
    multiply only when one loop runs inside the other.
  hint: Count each stage alone, then decide how the two counts combine.
  source: ai_generated

- id: maximum-invariant
  node: analysis
  chapter: 1
  type: choice
  belt: yellow
  form: find_error
  question: |-
    This should return the largest item of a non-empty list of numbers. A student argues that `best` is always the largest item seen so far. Where does the argument fail?
    ```python
    def largest(a):
        best = 0
        for x in a:
            if x > best:
                best = x
        return best
    ```
  options:
    - 'At the start: `best` need not be an item of the list'
    - 'In a pass: an item equal to `best` is not recorded'
    - 'At the end: the last item has not been compared'
    - 'In a pass: a later, smaller item can replace `best`'
  answer: A
  explanation: >-
    An invariant must be established before it can be kept. Zero is not an item seen, so `[-5, -2]` returns
    0. Start from `a[0]` instead.
  hint: Try lists of several kinds, and check the claim each time `best` is read.
  source: ai_generated
  source_type: example
  source_file: sources/complexity.md

- id: bounds-compared
  node: big-o
  chapter: 1
  type: choice
  belt: white
  form: discriminate
  question: Which statement about f(n) = 4n² + n is true?
  options:
    - It is Θ(n³) but not O(n²)
    - It is Ω(n³) but not O(n³)
    - It is O(n²) but not Ω(n²)
    - It is O(n³) but not Θ(n³)
  answer: D
  explanation: >-
    The function is Θ(n²). Big-O is only a ceiling, so n³ is a valid, loose one. Θ(n³) would also need
    n³ as a floor, and 4n² + n falls below every positive multiple of n³.
  hint: Find the tight bound first, then test both halves of each statement.
  source: ai_generated
  source_type: practice_exam

- id: witness-constants
  node: big-o
  chapter: 1
  type: subjective
  belt: green
  question: Give constants c and n₀ which show that 5n² + 20n + 100 is O(n²). Then show that it is not
    O(n).
  answer: >-
    For n ≥ 1, 5n² + 20n + 100 ≤ 5n² + 20n² + 100n² = 125n², so c = 125 and n₀ = 1 work; any valid pair
    is right. If it were at most cn, dividing by n would give 5n ≤ c for all large n, which no constant
    c satisfies.
  keywords:
    - constant
    - large n
  explanation: >-
    To prove a bound, one pair of constants is enough, however generous. To refute one, you must show
    that every constant is eventually overtaken.
  hint: Compare each smaller term with n². For the second part, suppose the bound holds and simplify.
  source: ai_generated
  source_type: homework
  source_file: problems/sheet-1.md

- id: halve-or-subtract
  node: recurrences
  chapter: 1
  type: choice
  belt: white
  form: discriminate
  question: >-
    Two recursive functions each do constant work and make one call: the first on size n − 1, the second
    on size n/2. What are their running times, in that order?
  options:
    - Θ(n) and Θ(n)
    - Θ(n) and Θ(log n)
    - Θ(n²) and Θ(log n)
    - Θ(n²) and Θ(n log n)
  answer: B
  explanation: >-
    With one call and constant work per level, the time is the depth. Subtracting 1 reaches the base case
    in about n steps; halving reaches it in about log₂ n.
  hint: Write out the sizes of the calls for n = 16.
  source: ai_generated
  source_type: other

- id: four-way-recurrence
  node: recurrences
  chapter: 1
  type: choice
  belt: yellow
  form: find_error
  question: >-
    A student solves T(n) = 4T(n/2) + n like this: "There are log₂ n levels, and each does n work, so
    it is Θ(n log n)." What is wrong?
  options:
    - The work halves at each level, so it is Θ(n)
    - The work doubles at each level, so it is Θ(n²)
    - The tree has n levels in all, so it is Θ(n²)
    - The tree has 4 log₂ n levels, so it is Θ(n⁴)
  answer: B
  explanation: >-
    Level i has 4ⁱ calls of size n/2ⁱ, so it costs 2ⁱ · n. The leaves dominate, and there are n² of them.
    Levels cost the same only when the subproblems add up to the original size here.
  hint: Draw the top three levels and check each of the two claims.
  source: ai_generated
  source_type: practice_exam

- id: three-way-tree
  node: recurrences
  chapter: 1
  type: diagram
  belt: blue
  question: >-
    Draw the top three levels of the recursion tree of T(n) = 3T(n/2) + n, or list the calls on each.
    Give the work per level, say which level of the whole tree does the most, and solve the recurrence.
  answer: >-
    One call of size n, 3 of size n/2 and 9 of size n/4, costing n, 3n/2 and 9n/4. The leaves do the most,
    and T(n) = Θ(n^(log₂ 3)), about n^1.585.
  diagram_type: recursion_tree
  render_hint: >-
    Put the root at the top. Give each call of size m three children of size m/2, label it with its own
    work m, and total each level.
  assets:
    - path: assets/recursion-tree.svg
      role: worked_solution
      type: diagram
      caption: The top three levels and the work on each
  explanation: >-
    Each level costs 3/2 times the one above. A growing geometric series is within a constant factor of
    its last term, here the 3^(log₂ n) = n^(log₂ 3) leaves.
  hint: For each level, multiply the number of calls by the work in one call.
  source: ai_generated
  source_type: homework
  source_file: problems/sheet-1.md

- id: kinds-of-average
  node: amortized-analysis
  chapter: 1
  type: choice
  belt: yellow
  form: discriminate
  question: >-
    Structure X has O(1) amortized inserts. Structure Y has O(1) average-case inserts on random input.
    Both start empty. What does only X guarantee?
  options:
    - Every single insert takes O(1) in the worst case
    - A random sequence of n inserts takes expected O(n)
    - The first insert costs as much as the last insert
    - Every sequence of n inserts takes O(n) in total
  answer: D
  explanation: >-
    An amortized bound averages over the operations of any sequence, even a hostile one. An average-case
    bound averages over inputs, so a bad input can break it. Neither promises that one operation is fast.
  hint: Ask what each of the two averages is taken over.
  source: ai_generated
  source_type: other

- id: shrinking-rule
  node: amortized-analysis
  chapter: 1
  type: subjective
  belt: black
  form: find_error
  question: >-
    An array doubles when an append finds it full, and halves as soon as it is half full. Its author claims
    O(1) amortized time for appends and pops. Give a sequence that breaks the claim, repair the rule,
    and say why the repair works.
  answer: >-
    Fill the array, then alternate append and pop: each append doubles it and each pop halves it, so every
    operation copies Θ(n) items. Halve only when it is a quarter full. Each resize then leaves it about
    half full, so Θ(n) cheap operations come before the next and pay for it.
  keywords:
    - alternate
    - quarter
  explanation: >-
    Amortization needs many cheap operations between two expensive ones. Any shrinking threshold that
    is a fixed fraction below one half opens such a gap.
  hint: How close is the array to its next resize, just after one?
  source: ai_generated
  source_type: homework
  source_file: problems/sheet-1.md

- id: counter-flips
  node: amortized-analysis
  chapter: 1
  type: code_prediction
  belt: green
  question: |-
    What does this print?
    ```python
    bits, flips = [0, 0, 0, 0], 0
    for _ in range(8):
        i = 0
        while bits[i] == 1:
            bits[i], i, flips = 0, i + 1, flips + 1
        bits[i], flips = 1, flips + 1
    print(flips)
    ```
  answer: '15'
  explanation: >-
    This counts from 0 to 8 in binary. The four bits flip 8, 4, 2 and 1 times. In general n increments
    make fewer than 2n flips, so one costs O(1) amortized.
  hint: Count how often each position changes, instead of following each pass.
  source: ai_generated
  source_type: practice_exam
