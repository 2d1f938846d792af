import Smallgames.Keepers.Outcome
import Smallgames.Keepers.Stuck.Statement

/-! # Grundy values, and the games with no stuck pile

* Every game whose moves make the pile smaller has Grundy values (`exists_grundy`).
* Under *stop* they obey Ferguson's `pairing`, so no pile is stuck (`stop_not_stuck`).
* A range under *clear* is the same range under *stop*, shifted by `a - 1` (`range_not_stuck`). -/

namespace Keepers

variable {move : Nat → Nat → Prop} {takes : Nat → Prop} {G : Nat → Nat}

theorem exists_least {P : Nat → Prop} (n : Nat) (holds : P n) : ∃ v, P v ∧ ∀ u < v, ¬ P u := by
  induction n using Nat.strongRecOn with | _ n ih
  by_cases earlier : ∃ u < n, P u
  · obtain ⟨u, less, holds⟩ := earlier
    exact ih u less holds
  · exact ⟨n, holds, by grind⟩

noncomputable def grundy (move : Nat → Nat → Prop) (n : Nat) : Nat :=
  let reached v := ∃ m, ∃ _ : m < n, move n m ∧ grundy move m = v
  Classical.epsilon fun v => ¬ reached v ∧ ∀ u < v, ¬ ¬ reached u

theorem exists_grundy (smaller : ∀ n m, move n m → m < n) : ∃ G, IsGrundy move G := by
  -- No value exceeds its pile, so no move from `n` reaches the value `n`, and there is a least such value.
  suffices ∀ n, grundy move n ≤ n ∧ (∀ m, move n m → grundy move m ≠ grundy move n) ∧
      ∀ v < grundy move n, ∃ m, move n m ∧ grundy move m = v from ⟨grundy move, fun n => (this n).2⟩
  intro n
  induction n using Nat.strongRecOn with | _ n ih
  let reached v := ∃ m, ∃ _ : m < n, move n m ∧ grundy move m = v
  have free : ¬ reached n := fun ⟨m, less, _, value⟩ => by have := (ih m less).1; omega
  have least : ¬ reached (grundy move n) ∧ ∀ u < grundy move n, ¬ ¬ reached u := by
    rw [grundy]
    exact Classical.epsilon_spec (exists_least (P := (¬ reached ·)) n free)
  refine ⟨Nat.le_of_not_lt fun more => least.2 n more free,
    fun m step same => least.1 ⟨m, smaller n m step, step, same⟩, fun v less => ?_⟩
  obtain ⟨m, _, found⟩ := Classical.not_not.1 (least.2 v less)
  exact ⟨m, found⟩

theorem stop_iff {n m : Nat} : Move takes false n m ↔ ∃ t, takes t ∧ m + t = n := by simp [Move]

/-- **Ferguson's pairing**, where `s` is the least take. -/
theorem pairing (values : IsGrundy (Move takes false) G) {s : Nat} (pos : 0 < s) (take : takes s)
    (least : ∀ t < s, ¬ takes t) (n : Nat) : G (n + s) = 1 ↔ G n = 0 := by
  simp only [IsGrundy, stop_iff] at values
  have large (t : Nat) (take : takes t) : s ≤ t := Nat.le_of_not_lt (least t · take)
  induction n using Nat.strongRecOn with | _ n ih
  refine ⟨fun one => Classical.byContradiction fun _ => ?_, fun zero => Classical.byContradiction fun _ => ?_⟩
  · obtain ⟨m, ⟨t, take, _⟩, zero⟩ := (values n).2 0 (by omega)
    have := large t take
    exact (values (n + s)).1 (m + s) ⟨t, take, by omega⟩ (one ▸ (ih m (by omega)).2 zero)
  · have := (values (n + s)).1 n ⟨s, take, rfl⟩
    obtain ⟨m, ⟨t, take, _⟩, one⟩ := (values (n + s)).2 1 (by omega)
    obtain ⟨_, ⟨u, another, _⟩, _⟩ := (values m).2 0 (by omega)
    have := large t take
    obtain ⟨m, rfl⟩ := Nat.exists_eq_add_of_le' (show s ≤ m by have := large u another; omega)
    exact (values n).1 m ⟨t, take, by omega⟩ (zero ▸ (ih m (by omega)).1 one)

theorem stop_not_stuck (pos : ¬ takes 0) (values : IsGrundy (Move takes false) G) (n : Nat) :
    ¬ IsStuck (Move takes false) G n := by
  intro ⟨zero, ⟨_, step⟩, noOne⟩
  obtain ⟨t, take, _⟩ := stop_iff.1 step
  obtain ⟨s, leastTake, least⟩ := exists_least t take
  obtain ⟨n, rfl⟩ := Nat.exists_eq_add_of_le' (show s ≤ n by have := (least t · take); grind)
  have := (values (n + s)).1 n (stop_iff.2 ⟨s, leastTake, rfl⟩)
  obtain ⟨m, step, zero⟩ := (values n).2 0 (by omega)
  obtain ⟨u, take, _⟩ := stop_iff.1 step
  exact noOne (m + s) (stop_iff.2 ⟨u, take, by omega⟩) ((pairing values (by grind) leastTake least m).2 zero)

theorem range_not_stuck {a b : Nat} (pos : 0 < a) (range : a ≤ b)
    (values : IsGrundy (Move (fun t => a ≤ t ∧ t ≤ b) true) G) (n : Nat) :
    ¬ IsStuck (Move (fun t => a ≤ t ∧ t ≤ b) true) G n := by
  let takes t := a ≤ t ∧ t ≤ b
  have shift (n k : Nat) : Move takes true (n - (a - 1)) k ↔ ∃ m, Move takes false n m ∧ m - (a - 1) = k := by
    simp only [stop_iff]
    constructor
    · rintro (⟨t, take, _⟩ | ⟨_, _, small, _⟩)
      · exact ⟨n - t, ⟨t, take, by grind⟩, by grind⟩
      · have := small a ⟨Nat.le_refl a, range⟩
        exact ⟨n - a, ⟨a, ⟨Nat.le_refl a, range⟩, by omega⟩, by omega⟩
    · rintro ⟨m, ⟨t, ⟨_, _⟩, _⟩, _⟩
      by_cases a ≤ n - (a - 1)
      · exact .inl ⟨n - (a - 1) - k, ⟨by omega, by omega⟩, by omega⟩
      · exact .inr ⟨rfl, by omega, fun _ ⟨_, _⟩ => by omega, by omega⟩
  have shifted : IsGrundy (Move takes false) fun n => G (n - (a - 1)) := fun n =>
    ⟨fun m step => (values _).1 _ ((shift n _).2 ⟨m, step, rfl⟩), fun v less => by
      obtain ⟨k, cleared, value⟩ := (values _).2 v less
      obtain ⟨m, step, rfl⟩ := (shift n k).1 cleared
      exact ⟨m, step, value⟩⟩
  rw [← Nat.add_sub_cancel n (a - 1)]
  intro ⟨zero, ⟨k, step⟩, noOne⟩
  obtain ⟨m, step, _⟩ := (shift _ k).1 step
  exact stop_not_stuck (by grind) shifted _ ⟨zero, ⟨m, step⟩, fun m step => noOne _ ((shift _ _).2 ⟨m, step, rfl⟩)⟩

end Keepers
