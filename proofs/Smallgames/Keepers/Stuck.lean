import Smallgames.Keepers.Stuck.Grundy
import Smallgames.Keepers.Stuck.NimRule

/-! # The stuck pile

* A position that the rule calls lost has a move (`lost_has_move`), but none to another such (`no_move_joins`).
* Below the least stuck pile, any other position with a move has one to such a position (`move_to_lost`).
* So the rule is right there (`rule_decides`, `rule_agrees`), and the least stuck pile itself is lost.

`Stuck/Grundy.lean` shows which games have no stuck pile. -/

namespace Keepers

variable {move : Nat → Nat → Prop} {G : Nat → Nat} {p q : List Nat} {bound : Nat}

theorem lost_has_move (values : IsGrundy move G) (lost : NimRule (p.map G)) : ∃ q, PilesMove move p q := by
  obtain ⟨_, isValue, positive⟩ := exists_positive lost
  obtain ⟨n, member, rfl⟩ := List.mem_map.1 isValue
  obtain ⟨left, right, rfl⟩ := List.append_of_mem member
  obtain ⟨m, step, _⟩ := (values n).2 0 positive
  exact ⟨_, left, right, n, m, step, rfl, rfl⟩

theorem no_move_joins (values : IsGrundy move G) (step : PilesMove move p q) (lost : NimRule (p.map G)) :
    ¬ NimRule (q.map G) := by
  obtain ⟨left, right, n, m, step, rfl, rfl⟩ := step
  simp only [List.map_append, List.map_cons, nimRule_iff] at lost ⊢
  exact lost ▸ (values n).1 m step

theorem move_to_lost (values : IsGrundy move G) (free : ∀ n ∈ p, ¬ IsStuck move G n)
    (step : PilesMove move p q) (won : ¬ NimRule (p.map G)) : ∃ q, PilesMove move p q ∧ NimRule (q.map G) := by
  suffices ∃ left n right, p = left ++ n :: right ∧ ∃ m, move n m ∧ G m = complement (left.map G ++ right.map G) by
    obtain ⟨left, n, right, rfl, m, step, value⟩ := this
    exact ⟨_, ⟨left, right, n, m, step, rfl, rfl⟩, by simpa only [List.map_append, List.map_cons, nimRule_iff]⟩
  by_cases small : ∀ v ∈ p.map G, v ≤ 1
  · obtain ⟨left, right, n, m, step, rfl, -⟩ := step
    simp only [List.map_append, List.map_cons] at small won
    refine ⟨left, n, right, rfl, complement_small small won ▸ ?_⟩
    by_cases zero : G n = 0
    · have := free n (by simp)
      unfold IsStuck at this
      grind
    · exact (values n).2 _ (by omega)
  · obtain ⟨_, _, _, parts, less⟩ := exists_above_complement small won
    obtain ⟨left, _, rfl, rfl, rest⟩ := List.map_eq_append_iff.1 parts
    obtain ⟨n, right, rfl, rfl, rfl⟩ := List.map_eq_cons_iff.1 rest
    exact ⟨left, n, right, rfl, (values n).2 _ less⟩

theorem PilesMove.shrinks (smaller : ∀ n m, move n m → m < n) (step : PilesMove move p q)
    (below : ∀ n ∈ p, n < bound) : q.sum < p.sum ∧ ∀ n ∈ q, n < bound := by
  obtain ⟨left, right, n, m, step, rfl, rfl⟩ := step
  have := smaller n m step
  rw [List.forall_mem_append, List.forall_mem_cons] at below ⊢
  exact ⟨by simpa, below.1, by omega, below.2.2⟩

section
variable (smaller : ∀ n m, move n m → m < n) (values : IsGrundy move G) (free : ∀ n < bound, ¬ IsStuck move G n)
include smaller values free

theorem rule_decides (below : ∀ n ∈ p, n < bound) :
    (NimRule (p.map G) → Misere move p false) ∧ (¬ NimRule (p.map G) → Misere move p true) := by
  induction coins : p.sum using Nat.strongRecOn generalizing p with | _ _ ih
  have next {q} (step : PilesMove move p q) :=
    have ⟨fewer, below⟩ := step.shrinks smaller below
    ih _ (coins ▸ fewer) below rfl
  refine ⟨fun lost => .lost (lost_has_move values lost) fun q step => (next step).2 (no_move_joins values step lost),
    fun won => ?_⟩
  by_cases some : ∃ q, PilesMove move p q
  · obtain ⟨_, step⟩ := some
    obtain ⟨q, step, lost⟩ := move_to_lost values (fun n member => free n (below n member)) step won
    exact .won step ((next step).1 lost)
  · exact .ended (not_exists.1 some)

theorem rule_agrees {won : Bool} (outcome : Misere move p won) (below : ∀ n ∈ p, n < bound) :
    NimRule (p.map G) ↔ won = false := by
  induction outcome with
  | ended stop => simpa using fun lost => (lost_has_move values lost).elim stop
  | won step _ ih => simpa using (no_move_joins values step · ((ih (step.shrinks smaller below).2).2 rfl))
  | lost some _ ih =>
    refine iff_of_true (Classical.byContradiction fun won => ?_) rfl
    obtain ⟨_, step⟩ := some
    obtain ⟨q, step, lost⟩ := move_to_lost values (fun n member => free n (below n member)) step won
    exact nomatch (ih q step (step.shrinks smaller below).2).1 lost

theorem stuck_is_lost (stuck : IsStuck move G bound) : Misere move [bound] false := by
  obtain ⟨_, ⟨m, step⟩, noOne⟩ := stuck
  refine .lost ⟨[m], [], [], _, _, step, rfl, rfl⟩ ?_
  rintro _ ⟨left, right, n, m, step, single, rfl⟩
  obtain ⟨rfl, rfl, rfl⟩ : left = [] ∧ bound = n ∧ right = [] := by cases left <;> simp_all
  exact (rule_decides smaller values free (by simpa using smaller _ _ step)).2
    fun lost => noOne m step ((nimRule_iff (left := [])).1 lost)

end

/-- **The stuck pile.** The misère Nim rule is right below the least stuck pile, and wrong at it. No pile is stuck
under *stop*, nor with a range of takes. -/
theorem stuck_pile : StuckPile := by
  intro takes whole pos move
  have smaller := Move.lt (whole := whole) pos
  obtain ⟨G, values⟩ := exists_grundy smaller
  refine ⟨G, values, fun bound piles free below => ?_, fun n free stuck => ?_, ?_, ?_⟩
  · exact ⟨fun lost => (rule_agrees smaller values free lost below).2 rfl, (rule_decides smaller values free below).1⟩
  · exact ⟨stuck_is_lost smaller values free stuck, by simp [stuck.1, NimRule, nimSum]⟩
  · rintro rfl
    exact stop_not_stuck pos values
  · rintro a b range rfl
    cases whole
    · exact stop_not_stuck pos values
    · exact range_not_stuck (by omega) range values

end Keepers
