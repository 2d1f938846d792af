import Smallgames.Statements

/-! # Periods

A sequence that repeats from its start has no period that sets in later, and each period is a multiple of the least.
If its even and odd places have least periods that are coprime, its own is twice their product (`interleaved_period`). -/

namespace Keepers

variable {lost : Nat → Prop} {d e : Nat}

/-- `d` is a period from the very start. -/
def Repeats (lost : Nat → Prop) (d : Nat) : Prop := ∀ n, lost (n + d) ↔ lost n

structure LeastPeriod (lost : Nat → Prop) (d : Nat) : Prop where
  pos : 0 < d
  repeats : Repeats lost d
  least : ∀ e < d, Repeats lost e → e = 0

theorem Repeats.mul (h : Repeats lost d) (k : Nat) : Repeats lost (d * k) := by
  intro n
  induction k with
  | zero => exact Iff.rfl
  | succ k ih => rw [Nat.mul_succ, ← Nat.add_assoc, h, ih]

theorem IsPeriod.repeats (period : IsPeriod lost e) (pos : 0 < d) (h : Repeats lost d) : Repeats lost e := by
  obtain ⟨-, start, later⟩ := period
  intro n
  have : start ≤ d * start := Nat.le_mul_of_pos_left _ pos
  rw [← h.mul start n, ← h.mul start (n + e), Nat.add_right_comm]
  exact later _ (by omega)

theorem LeastPeriod.dvd (h : LeastPeriod lost d) (repeats : Repeats lost e) : d ∣ e :=
  Nat.dvd_of_mod_eq_zero <| h.least _ (Nat.mod_lt _ h.pos) fun n => by
    rw [← h.repeats.mul (e / d), Nat.add_assoc, Nat.mod_add_div, repeats]

theorem interleaved_period {P W : Nat} (even : LeastPeriod (fun n => lost (2 * n)) P)
    (odd : LeastPeriod (fun n => lost (2 * n + 1)) W) (coprime : Nat.Coprime W P) (longer : W < P) :
    IsPeriod lost (2 * (W * P)) ∧ ∀ e, IsPeriod lost e → 2 * (W * P) ≤ e := by
  have pos : 0 < 2 * (W * P) := Nat.mul_pos (by decide) (Nat.mul_pos odd.pos even.pos)
  have whole : Repeats lost (2 * (W * P)) := fun n => by
    obtain ⟨k, rfl | rfl⟩ : ∃ k, n = 2 * k ∨ n = 2 * k + 1 := ⟨n / 2, by omega⟩
    · simpa only [Nat.mul_add, Nat.mul_comm P] using even.repeats.mul W k
    · simpa only [Nat.mul_add, Nat.add_right_comm] using odd.repeats.mul P k
  refine ⟨⟨pos, 0, fun n _ => whole n⟩, fun e period => ?_⟩
  have repeats := period.repeats pos whole
  obtain ⟨h, rfl | rfl⟩ : ∃ h, e = 2 * h ∨ e = 2 * h + 1 := ⟨e / 2, by omega⟩
  · have hP : P ∣ h := even.dvd fun n => by simpa only [Nat.mul_add] using repeats (2 * n)
    have hW : W ∣ h := odd.dvd fun n => by simpa only [Nat.mul_add, Nat.add_right_comm] using repeats (2 * n + 1)
    have := Nat.le_of_dvd (by have := period.1; omega) (coprime.mul_dvd_of_dvd_of_dvd hW hP)
    omega
  · -- An odd period would swap the two classes, and give the even places the period `W`.
    have swap (n : Nat) : lost (2 * n) ↔ lost (2 * (n + h) + 1) := by rw [← repeats, Nat.mul_add, Nat.add_assoc]
    refine absurd (even.least W longer fun n => ?_) (Nat.ne_of_gt odd.pos)
    simpa only [swap, Nat.add_right_comm n W] using odd.repeats (n + h)

end Keepers
