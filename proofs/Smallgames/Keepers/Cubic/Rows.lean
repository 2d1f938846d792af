import Smallgames.Keepers.Cubic.Periods

/-! # The halved game, in rows

With the piles halved, the takes are `2 t + 1`, `2 t + 3` and `4 t + 4`. Write the piles in rows of `W = 6 t + 5`.
A row is longer than the greatest take, so it follows from the row before (`Row.next`).

This file also settles the odd piles, whose rows are all alike. -/

namespace Keepers

variable {t j : Nat} {lost f g : Nat → Prop}

/-- No take from the halved pile `n` leaves a pile that is `lost`. -/
def NoWinningTake (t : Nat) (lost : Nat → Prop) (n : Nat) : Prop :=
  ¬ lost (n - (2 * t + 1)) ∧ (2 * t + 3 ≤ n → ¬ lost (n - (2 * t + 3))) ∧ (4 * t + 4 ≤ n → ¬ lost (n - (4 * t + 4)))

/-- From the least take on, `lost` obeys the rule of the halved game. -/
def Halved (t : Nat) (lost : Nat → Prop) : Prop := ∀ n, 2 * t + 1 ≤ n → (lost n ↔ NoWinningTake t lost n)

/-- The lost piles of row `j` are those in the `columns`. -/
def Row (t : Nat) (lost : Nat → Prop) (j : Nat) (columns : Nat → Prop) : Prop :=
  ∀ c < 6 * t + 5, lost ((6 * t + 5) * j + c) ↔ columns c

theorem Row.first (game : Halved t lost) (small : ∀ c < 2 * t + 1, lost c ↔ f c)
    (rule : ∀ c < 6 * t + 5, 2 * t + 1 ≤ c → (f c ↔ NoWinningTake t f c)) : Row t lost 0 f := by
  simp only [Row, Nat.mul_zero, Nat.zero_add]
  intro c
  induction c using Nat.strongRecOn with | _ c ih
  intro inRow
  by_cases few : c < 2 * t + 1
  · exact small c few
  rw [game c (by omega), rule c inRow (by omega), NoWinningTake, NoWinningTake,
    ih _ (by omega) (by omega), ih (c - (2 * t + 3)) (by omega) (by omega), ih (c - (4 * t + 4)) (by omega) (by omega)]

/-- Taking `s` from column `c` of the row `g` leaves a lost pile, in that row or in the row `f` before it. -/
def Reaches (t : Nat) (f g : Nat → Prop) (c s : Nat) : Prop :=
  s ≤ c ∧ g (c - s) ∨ c < s ∧ f (c + (6 * t + 5) - s)

/-- The row `g` obeys the rule of the halved game when it comes after the row `f`. -/
def Follows (t : Nat) (f g : Nat → Prop) : Prop := ∀ c < 6 * t + 5,
  g c ↔ ¬ Reaches t f g c (2 * t + 1) ∧ ¬ Reaches t f g c (2 * t + 3) ∧ ¬ Reaches t f g c (4 * t + 4)

/-- A row has four stretches: where no take stays within it, where the least does, where two do, and where all do. -/
theorem Follows.of_stretches
    (none : ∀ c < 2 * t + 1, g c ↔ ¬ f (c + (4 * t + 4)) ∧ ¬ f (c + (4 * t + 2)) ∧ ¬ f (c + (2 * t + 1)))
    (one : ∀ c < 2, g (c + (2 * t + 1)) ↔ ¬ g c ∧ ¬ f (c + (6 * t + 3)) ∧ ¬ f (c + (4 * t + 2)))
    (two : ∀ c < 2 * t + 1, g (c + (2 * t + 3)) ↔ ¬ g (c + 2) ∧ ¬ g c ∧ ¬ f (c + (4 * t + 4)))
    (all : ∀ c < 2 * t + 1, g (c + (4 * t + 4)) ↔ ¬ g (c + (2 * t + 3)) ∧ ¬ g (c + (2 * t + 1)) ∧ ¬ g c) :
    Follows t f g := by
  have within {c s : Nat} (d : Nat) (same : d + s = c) : Reaches t f g c s ↔ g d := by
    subst same; simp [Reaches, Nat.not_lt.2 (Nat.le_add_left s d)]
  have before {c s : Nat} (d : Nat) (small : c < s) (same : c + (6 * t + 5) - s = d) : Reaches t f g c s ↔ f d := by
    simp [Reaches, small, Nat.not_le.2 small, same]
  intro c inRow
  by_cases first : c < 2 * t + 1
  · rw [none c first, before (c + (4 * t + 4)), before (c + (4 * t + 2)), before (c + (2 * t + 1))] <;> omega
  by_cases second : c < 2 * t + 3
  · obtain ⟨c, rfl⟩ := Nat.exists_eq_add_of_le' (Nat.le_of_not_lt first)
    rw [one c, within c, before (c + (6 * t + 3)), before (c + (4 * t + 2))] <;> omega
  by_cases third : c < 4 * t + 4
  · obtain ⟨c, rfl⟩ := Nat.exists_eq_add_of_le' (Nat.le_of_not_lt second)
    rw [two c, within (c + 2), within c, before (c + (4 * t + 4))] <;> omega
  · obtain ⟨c, rfl⟩ := Nat.exists_eq_add_of_le' (Nat.le_of_not_lt third)
    rw [all c, within (c + (2 * t + 3)), within (c + (2 * t + 1)), within c] <;> omega

theorem Row.next (row : Row t lost j f) (game : Halved t lost) (follows : Follows t f g) : Row t lost (j + 1) g := by
  unfold Row at *
  rw [Nat.mul_succ]
  generalize (6 * t + 5) * j = start at *
  intro c
  induction c using Nat.strongRecOn with | _ c ih
  intro inRow
  have take (s : Nat) (pos : 0 < s) (short : s < 6 * t + 5) :
      lost (start + (6 * t + 5) + c - s) ↔ Reaches t f g c s := by
    by_cases same : s ≤ c
    · rw [Nat.add_sub_assoc same, ih _ (by omega) (by omega)]; simp [Reaches, same, Nat.not_lt.2 same]
    · rw [show start + (6 * t + 5) + c - s = start + (c + (6 * t + 5) - s) by omega, row _ (by omega)]
      simp [Reaches, same, Nat.not_le.1 same]
  rw [game _ (by omega), follows c inRow, NoWinningTake, take _ (by omega) (by omega),
    take (2 * t + 3) (by omega) (by omega), take (4 * t + 4) (by omega) (by omega),
    imp_iff_right (show 2 * t + 3 ≤ _ by omega), imp_iff_right (show 4 * t + 4 ≤ _ by omega)]

/-- Once a window as long as the greatest take comes again, all that follows does too. -/
theorem Halved.repeats {d : Nat} (game : Halved t lost) (window : ∀ n < 4 * t + 4, lost (n + d) ↔ lost n) :
    Repeats lost d := by
  intro n
  induction n using Nat.strongRecOn with | _ n ih
  by_cases few : n < 4 * t + 4
  · exact window n few
  have take (s : Nat) (pos : 0 < s) (short : s ≤ n) : lost (n + d - s) ↔ lost (n - s) := by
    rw [Nat.sub_add_comm short, ih _ (by omega)]
  rw [game _ (by omega), game n (by omega), NoWinningTake, NoWinningTake, take _ (by omega) (by omega),
    take (2 * t + 3) (by omega) (by omega), take (4 * t + 4) (by omega) (by omega)]
  simp only [show 2 * t + 3 ≤ n ∧ 4 * t + 4 ≤ n ∧ 2 * t + 3 ≤ n + d ∧ 4 * t + 4 ≤ n + d by omega]

/-- The lost columns of every row of the odd piles. -/
def oddRow (t c : Nat) : Prop := 2 * t + 1 ≤ c ∧ c < 4 * t + 2

/-- The odd piles, where every pile below the least take is won, have the least period `W`. -/
theorem odd_period (pos : 1 ≤ t) (game : Halved t lost) (small : ∀ n < 2 * t + 1, ¬ lost n) :
    LeastPeriod lost (6 * t + 5) := by
  have first : Row t lost 0 (oddRow t) := Row.first game
    (fun c few => by simp only [small c few, oddRow, false_iff]; omega)
    (fun c _ _ => by simp only [NoWinningTake, oddRow]; omega)
  have second : Row t lost 1 (oddRow t) := first.next game <| by
    apply Follows.of_stretches <;> intro c _ <;> simp only [oddRow] <;> omega
  simp only [Row, Nat.mul_zero, Nat.zero_add, Nat.mul_one] at first second
  refine ⟨by omega, game.repeats fun n _ => ?_, fun e _ repeats => ?_⟩
  · rw [Nat.add_comm, first n (by omega), second n (by omega)]
  · -- Only in column `2 t + 1` does a lost pile follow a won one.
    have won := repeats (2 * t)
    have next := repeats (2 * t + 1)
    rw [first (2 * t) (by omega)] at won
    rw [first (2 * t + 1) (by omega)] at next
    by_cases 2 * t + 1 + e < 6 * t + 5
    · rw [first _ (by omega)] at won next
      simp only [oddRow] at won next; omega
    · rw [show 2 * t + 1 + e = 6 * t + 5 + (e - (4 * t + 4)) by omega, second _ (by omega)] at next
      simp only [oddRow] at next; omega

end Keepers
