import Smallgames.Keepers.Cubic.Rows

/-! # The even piles

The halved even piles fill `t` rows of one kind, `rowA`, and then rows of another, `rowB`. For `t = 4`, with `#` for
a lost pile:

```
A 0   #.........#.#######..........
A 1   ..#.......#.#.#####.#........
A 2   ....#.....#.#.#.###.#.#......
A 3   ......#...#.#.#.#.#.#.#.#...#
B 0   ............#.#.###.#.#.#....
B 1   .#............#.#####.#.#....
B 2   ...#............#######.#....
B 3   .....#...........########....
B 4   .......#.........#.#######...
```

Row `B t` is row `A 0` moved `2 t - 1` columns to the right, so `P = 2 t W + 2 t - 1` is a period. No shorter one
exists, since only at the start of a period is a lost pile `e` followed by a won pile `e + 2 t` and the lost piles
`e + 2 t + 2` and `e + 2 t + 4` (`IsStart`). -/

namespace Keepers

variable {t i j c : Nat} {lost f g : Nat → Prop}

/-- `c` is one of `low, low + 2, …`, up to `high`. -/
def EveryOther (low high c : Nat) : Prop := low ≤ c ∧ c ≤ high ∧ c % 2 = low % 2

def rowA (t i c : Nat) : Prop :=
  c = 2 * i ∨ EveryOther (2 * t + 2) (4 * t + 2 + 2 * i) c ∨ EveryOther (2 * t + 5 + 2 * i) (4 * t + 1) c ∨
    -- The lone pile of row `B 0` belongs in column -1, which is the end of the row before.
    i + 1 = t ∧ c = 6 * t + 4

def rowB (t i c : Nat) : Prop :=
  c + 1 = 2 * i ∨ EveryOther (2 * t + 4 + 2 * i) (6 * t) c ∨ EveryOther (4 * t + 1) (4 * t + 1 + 2 * i) c

theorem rowA_even (even : c % 2 = 0) :
    rowA t i c ↔ c = 2 * i ∨ 2 * t + 2 ≤ c ∧ c ≤ 4 * t + 2 + 2 * i ∨ i + 1 = t ∧ c = 6 * t + 4 := by
  simp only [rowA, EveryOther]; omega

theorem rowA_odd (odd : c % 2 = 1) : rowA t i c ↔ 2 * t + 5 + 2 * i ≤ c ∧ c ≤ 4 * t + 1 := by
  simp only [rowA, EveryOther]; omega

theorem rowB_even (even : c % 2 = 0) : rowB t i c ↔ 2 * t + 4 + 2 * i ≤ c ∧ c ≤ 6 * t := by
  simp only [rowB, EveryOther]; omega

theorem rowB_odd (odd : c % 2 = 1) : rowB t i c ↔ c + 1 = 2 * i ∨ 4 * t + 1 ≤ c ∧ c ≤ 4 * t + 1 + 2 * i := by
  simp only [rowB, EveryOther]; omega

/-- Decide a claim about rows, once it is known which columns are even: each row is then a few intervals. -/
local macro "by_intervals" : tactic => `(tactic| (
  simp (disch := omega) only [rowA_even, rowA_odd, rowB_even, rowB_odd]; omega))

/-- Decide a claim about the columns at fixed distances from `c`, for even and for odd `c`. -/
local macro "by_parity " c:ident : tactic => `(tactic| (
  obtain ⟨half, parity | parity⟩ : ∃ half, $c = 2 * half ∨ $c = 2 * half + 1 := ⟨$c / 2, by omega⟩
  all_goals subst parity; by_intervals))

theorem rowA_first (pos : 1 ≤ t) (c : Nat) (inRow : c < 6 * t + 5) (large : 2 * t + 1 ≤ c) :
    rowA t 0 c ↔ NoWinningTake t (rowA t 0) c := by
  unfold NoWinningTake
  obtain one | two | three : c < 2 * t + 3 ∨ 2 * t + 3 ≤ c ∧ c < 4 * t + 4 ∨ 4 * t + 4 ≤ c := by omega
  · simp only [show ¬ 2 * t + 3 ≤ c ∧ ¬ 4 * t + 4 ≤ c by omega, false_imp_iff, and_true]; by_parity c
  · simp only [two.1, Nat.not_le.2 two.2, false_imp_iff, true_imp_iff, and_true]; by_parity c
  · by_parity c

theorem rowA_follows (more : i + 1 < t) : Follows t (rowA t i) (rowA t (i + 1)) := by
  apply Follows.of_stretches <;> intro c _ <;> by_parity c

theorem rowB_follows_rowA (last : i + 1 = t) : Follows t (rowA t i) (rowB t 0) := by
  apply Follows.of_stretches <;> intro c _ <;> by_parity c

theorem rowB_follows (more : i < t) : Follows t (rowB t i) (rowB t (i + 1)) := by
  apply Follows.of_stretches <;> intro c _ <;> by_parity c

theorem rowB_restarts (pos : 1 ≤ t) (c : Nat) (inWindow : c < 4 * t + 4) :
    rowB t t (c + (2 * t - 1)) ↔ rowA t 0 c := by
  by_parity c

/-- What the piles from `e` on share with the piles from 0 on, and with no others in the first period. -/
def IsStart (t : Nat) (lost : Nat → Prop) (e : Nat) : Prop :=
  lost e ∧ ¬ lost (e + 2 * t) ∧ lost (e + (2 * t + 2)) ∧ lost (e + (2 * t + 4))

/-- What a start in column `c` of the row `f` asks of that row, and of the next row `g`. -/
def StartsIn (t : Nat) (f g : Nat → Prop) (c : Nat) : Prop :=
  f c ∧ (c < 4 * t + 3 → ¬ f (c + 2 * t)) ∧
    (c < 4 * t + 3 → f (c + (2 * t + 2))) ∧ (c < 4 * t + 1 → f (c + (2 * t + 4))) ∧
    (4 * t + 3 ≤ c → g (c + (2 * t + 2) - (6 * t + 5))) ∧ (4 * t + 1 ≤ c → g (c + (2 * t + 4) - (6 * t + 5)))

theorem imp_of_false {a b : Prop} (no : ¬ a) : (a → b) ↔ True := iff_true_intro (absurd · no)

theorem IsStart.in_rows (start : IsStart t lost ((6 * t + 5) * j + c)) (inRow : c < 6 * t + 5)
    (row : Row t lost j f) (next : Row t lost (j + 1) g) : StartsIn t f g c := by
  have within (s : Nat) (same : c + s < 6 * t + 5) : lost ((6 * t + 5) * j + c + s) ↔ f (c + s) := by
    rw [Nat.add_assoc, row _ same]
  have beyond (s : Nat) (later : 6 * t + 5 ≤ c + s) (short : s ≤ 6 * t + 5) :
      lost ((6 * t + 5) * j + c + s) ↔ g (c + s - (6 * t + 5)) := by
    rw [← next _ (by omega), Nat.mul_succ, show ∀ n, n + (6 * t + 5) + (c + s - (6 * t + 5)) = n + c + s by omega]
  obtain ⟨here, won, second, third⟩ := start
  refine ⟨(row c inRow).1 here, fun _ => mt (within _ (by omega)).2 won, fun _ => (within _ (by omega)).1 second,
    fun _ => (within _ (by omega)).1 third, fun _ => (beyond _ (by omega) (by omega)).1 second,
    fun _ => (beyond _ (by omega) (by omega)).1 third⟩

/-- Decide a claim about `StartsIn`, by how many of its piles lie in the next row. -/
local macro "by_position " t:ident c:ident : tactic => `(tactic| (
  unfold StartsIn
  obtain _ | _ | _ : $c < 4 * $t + 1 ∨ 4 * $t + 1 ≤ $c ∧ $c < 4 * $t + 3 ∨ 4 * $t + 3 ≤ $c := by omega
  all_goals simp (disch := omega) only [imp_iff_right, imp_of_false, true_and, and_true]; by_parity $c))

theorem start_in_rowA (more : i + 1 < t) (inRow : c < 6 * t + 5) :
    StartsIn t (rowA t i) (rowA t (i + 1)) c → i = 0 ∧ c = 0 := by
  by_position t c

theorem start_in_last_rowA (last : i + 1 = t) (inRow : c < 6 * t + 5) :
    StartsIn t (rowA t i) (rowB t 0) c → i = 0 ∧ c = 0 := by
  by_position t c

theorem no_start_in_rowB (more : i < t) (inRow : c < 6 * t + 5) : ¬ StartsIn t (rowB t i) (rowB t (i + 1)) c := by
  by_position t c

/-- The halved even piles: the empty pile is lost, and the others below the least take are won. -/
structure EvenPiles (t : Nat) (lost : Nat → Prop) : Prop where
  pos : 1 ≤ t
  game : Halved t lost
  small : ∀ n < 2 * t + 1, lost n ↔ n = 0

theorem EvenPiles.rowA (h : EvenPiles t lost) (i : Nat) (less : i < t) : Row t lost i (rowA t i) := by
  induction i with
  | zero =>
    refine Row.first h.game (fun c few => ?_) (rowA_first h.pos)
    simp only [h.small c few, Keepers.rowA, EveryOther]; omega
  | succ i ih => exact (ih (by omega)).next h.game (rowA_follows less)

theorem EvenPiles.rowB (h : EvenPiles t lost) (i : Nat) (le : i ≤ t) : Row t lost (t + i) (rowB t i) := by
  induction i with
  | zero =>
    obtain ⟨i, rfl⟩ := Nat.exists_eq_add_of_le' h.pos
    exact (h.rowA i i.lt_succ_self).next h.game (rowB_follows_rowA rfl)
  | succ i ih => exact (ih (by omega)).next h.game (rowB_follows le)

theorem EvenPiles.start_unique (h : EvenPiles t lost) (inRow : c < 6 * t + 5)
    (early : j < t + t ∨ j = t + t ∧ c < 2 * t - 1) (start : IsStart t lost ((6 * t + 5) * j + c)) : j = 0 ∧ c = 0 := by
  obtain more | last | later := Nat.lt_trichotomy (j + 1) t
  · exact start_in_rowA more inRow (start.in_rows inRow (h.rowA j (by omega)) (h.rowA _ more))
  · subst last
    exact start_in_last_rowA rfl inRow (start.in_rows inRow (h.rowA j j.lt_succ_self) (h.rowB 0 (by omega)))
  obtain ⟨i, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_lt_succ later)
  by_cases more : i < t
  · exact absurd (start.in_rows inRow (h.rowB i (by omega)) (h.rowB (i + 1) more)) (no_start_in_rowB more inRow)
  · have := (h.rowB i (by omega) c inRow).1 start.1
    simp only [Keepers.rowB, EveryOther] at this; omega

/-- The even piles have the least period `P`. -/
theorem EvenPiles.period (h : EvenPiles t lost) : LeastPeriod lost ((6 * t + 5) * (t + t) + (2 * t - 1)) := by
  have pos := h.pos
  have first := h.rowA 0 pos
  simp only [Row, Nat.mul_zero, Nat.zero_add] at first
  refine ⟨by omega, h.game.repeats fun n few => ?_, fun e less repeats => ?_⟩
  · rw [Nat.add_left_comm, h.rowB t (Nat.le_refl _) _ (by omega), first n (by omega), rowB_restarts pos n few]
  have start : IsStart t lost e := by
    have again (n : Nat) (inRow : n < 6 * t + 5) : lost (e + n) ↔ Keepers.rowA t 0 n := by
      rw [Nat.add_comm, repeats, first n inRow]
    refine ⟨(again 0 (by omega)).2 (.inl rfl), mt (again _ (by omega)).1 ?_, (again _ (by omega)).2 ?_,
      (again _ (by omega)).2 ?_⟩ <;> by_intervals
  obtain ⟨j, c, inRow, rfl⟩ : ∃ j c, c < 6 * t + 5 ∧ (6 * t + 5) * j + c = e :=
    ⟨_, _, Nat.mod_lt _ (by omega), Nat.div_add_mod ..⟩
  have early : j < t + t ∨ j = t + t ∧ c < 2 * t - 1 := by
    obtain before | rfl | after := Nat.lt_trichotomy j (t + t)
    · exact .inl before
    · exact .inr ⟨rfl, Nat.lt_of_add_lt_add_left less⟩
    · have := Nat.mul_le_mul_left (6 * t + 5) after
      rw [Nat.mul_succ] at this; omega
  obtain ⟨rfl, rfl⟩ := h.start_unique inRow early start
  rfl

end Keepers
