import Smallgames.Keepers.Outcome

/-! # One pile and a range of takes

For each of the four games we show that no move joins two of the piles that the theorem calls lost, and that
every other pile has a move to one of them, or has no move in misère play (`lost_iff_remainder`).
A take lowers the remainder modulo `a + b`, perhaps round the circle (`remainder_after_take`), so all of this is
linear arithmetic. -/

namespace Keepers

variable {a b n m : Nat} {whole misere : Bool}

/-- The takes from `a` to `b`. -/
abbrev between (a b : Nat) : Nat → Prop := fun t => a ≤ t ∧ t ≤ b

theorem move_between (ordered : a ≤ b) :
    Move (between a b) whole n m ↔ m + a ≤ n ∧ n ≤ m + b ∨ whole ∧ 0 < n ∧ n < a ∧ m = 0 := by
  refine or_congr ⟨fun ⟨t, _, _⟩ => by omega, fun _ => ⟨n - m, by omega, by omega⟩⟩ ?_
  have : (∀ t, between a b t → n < t) ↔ n < a := ⟨fun h => h a (by omega), fun _ _ _ => by omega⟩
  rw [this]

theorem remainder_after_take {d : Nat} (le : m ≤ n) (small : n - m < d) :
    m % d + (n - m) = n % d ∨ m % d + (n - m) = n % d + d := by
  obtain ⟨t, rfl⟩ := Nat.exists_eq_add_of_le le
  have := Nat.add_mod_eq_ite (m := m) (n := t) (k := d)
  rw [Nat.mod_eq_of_lt (a := t) (by omega)] at this
  split at this <;> omega

theorem remainder_bounds (n : Nat) {d : Nat} (pos : 0 < d) : n % d < d ∧ (n = n % d ∨ n % d + d ≤ n) := by
  refine ⟨Nat.mod_lt _ pos, ?_⟩
  by_cases small : n < d
  · exact .inl (Nat.mod_eq_of_lt small).symm
  · have := Nat.mod_le (n - d) d
    rw [Nat.mod_eq_sub_mod (by omega)]; omega

/-- To prove that the remainders `lost` are lost, it is enough to name a winning `take` for each of the others. -/
theorem lost_iff_remainder (pos : 1 ≤ a) (ordered : a ≤ b) (lost : Nat → Prop) (take : Nat → Nat)
    (small : ∀ n < a, lost n ↔ if whole ∧ 0 < n then ¬ lost 0 else ¬ misere)
    (apart : ∀ r s t, r < a + b → s < a + b → a ≤ t → t ≤ b → s + t = r ∨ s + t = r + (a + b) → lost r → ¬ lost s)
    (wins : ∀ r < a + b, ¬ lost r → a ≤ take r ∧ take r ≤ b ∧ (a ≤ r → take r ≤ r) ∧
      ∀ s < a + b, s + take r = r ∨ s + take r = r + (a + b) → lost s) (n : Nat) :
    Outcome (Move (between a b) whole) misere n false ↔ lost (n % (a + b)) := by
  refine Outcome.lost_iff_of_recurrence (lost := fun n => lost (n % (a + b))) (Move.lt (by omega)) (fun n => ?_) n
  simp only [move_between ordered]
  by_cases few : n < a
  · have noTake (m : Nat) : ¬ m + a ≤ n := by omega
    rw [Nat.mod_eq_of_lt (by omega), small n few]
    cases whole <;> by_cases 0 < n <;> simp [*]
  have remainder (n : Nat) := remainder_bounds n (d := a + b) (by omega)
  simp only [few, false_and, and_false, or_false]
  constructor
  · refine fun h => ⟨fun _ => ⟨n - a, by omega⟩, fun m _ => ?_⟩
    exact apart _ _ (n - m) (remainder n).1 (remainder m).1 (by omega) (by omega)
      (remainder_after_take (by omega) (by omega)) h
  · refine fun ⟨_, all⟩ => Classical.byContradiction fun won => ?_
    obtain ⟨_, _, _, good⟩ := wins _ (remainder n).1 won
    have := remainder n
    have := remainder_after_take (m := n - take (n % (a + b))) (n := n) (d := a + b) (by omega) (by omega)
    exact all (n - take (n % (a + b))) (by omega) (good _ (remainder _).1 (by omega))

/-- **A range of takes.** The lost piles under *stop* and *take*, in normal and misère play. -/
theorem range : Range := by
  intro a b n pos ordered
  refine ⟨
    lost_iff_remainder pos ordered (· < a) (min · b) ?_ ?_ ?_ n,
    lost_iff_remainder pos ordered (fun r => a ≤ r ∧ r < 2 * a) (fun r => if r < a then b else r - a) ?_ ?_ ?_ n,
    lost_iff_remainder pos ordered (fun r => r = 0 ∨ b < r) (max · a) ?_ ?_ ?_ n,
    lost_iff_remainder pos ordered (fun r => 1 ≤ r ∧ r ≤ a)
      (fun r => if r = 0 then b else min (r - 1) b) ?_ ?_ ?_ n⟩
  all_goals intros
  all_goals first
    | omega
    | grind

end Keepers
