import Smallgames.Statements

/-! # Won and lost piles

Every move makes the pile smaller. So each pile is either won or lost (`Outcome.won_iff`), and the lost piles are the
only solution of the usual recurrence (`Outcome.lost_iff`, `Outcome.lost_iff_of_recurrence`). -/

namespace Keepers

variable {move : Nat → Nat → Prop} {misere : Bool} {n : Nat}

theorem Move.lt {takes : Nat → Prop} {whole : Bool} (pos : ¬ takes 0) (n m : Nat) (h : Move takes whole n m) :
    m < n := by
  obtain ⟨t, take, _⟩ | _ := h
  · have : t ≠ 0 := fun zero => pos (zero ▸ take)
    omega
  · omega

theorem Outcome.unique {a b : Bool} (ha : Outcome move misere n a) (hb : Outcome move misere n b) : a = b := by
  induction ha generalizing b with
  | ended stop => cases hb <;> grind
  | won step _ ih =>
    cases hb with
    | ended stop => exact absurd step (stop _)
    | won => rfl
    | lost _ all => exact (ih (all _ step)).symm
  | lost some _ ih =>
    cases hb with
    | ended stop => exact some.elim fun m step => absurd step (stop m)
    | won step next => exact (ih _ step next).symm
    | lost => rfl

theorem Outcome.won_iff (smaller : ∀ n m, move n m → m < n) :
    Outcome move misere n true ↔ ¬ Outcome move misere n false := by
  refine ⟨fun won lost => Bool.noConfusion (won.unique lost), ?_⟩
  induction n using Nat.strongRecOn with | _ n ih
  intro notLost
  by_cases some : ∃ m, move n m
  · refine Classical.byContradiction fun notWon => notLost (.lost some fun m step => ?_)
    exact ih m (smaller n m step) fun lost => notWon (.won step lost)
  · have ended := Outcome.ended (misere := misere) (not_exists.1 some)
    cases misere
    · exact absurd ended notLost
    · exact ended

/-- A pile is lost if no move leaves a lost pile. In misère play it must also have a move. -/
theorem Outcome.lost_iff (smaller : ∀ n m, move n m → m < n) : Outcome move misere n false ↔
    (misere → ∃ m, move n m) ∧ ∀ m, move n m → ¬ Outcome move misere m false := by
  simp only [← Outcome.won_iff smaller]
  constructor
  · intro lost
    cases lost with
    | ended stop => exact ⟨nofun, fun m step => absurd step (stop m)⟩
    | lost some all => exact ⟨fun _ => some, all⟩
  · intro ⟨needsMove, all⟩
    by_cases some : ∃ m, move n m
    · exact .lost some all
    · exact Bool.eq_false_iff.2 (mt needsMove some) ▸ .ended (not_exists.1 some)

theorem Outcome.lost_iff_of_recurrence (smaller : ∀ n m, move n m → m < n) {lost : Nat → Prop}
    (recurrence : ∀ n, lost n ↔ (misere → ∃ m, move n m) ∧ ∀ m, move n m → ¬ lost m) (n : Nat) :
    Outcome move misere n false ↔ lost n := by
  induction n using Nat.strongRecOn with | _ n ih
  rw [Outcome.lost_iff smaller, recurrence]
  exact and_congr_right fun _ => forall₂_congr fun m step => not_congr (ih m (smaller n m step))

end Keepers
