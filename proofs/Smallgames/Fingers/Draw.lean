import Smallgames.Fingers.Statement

/-! # The fingers game is a draw

The `table` calls some positions won and some lost. It need not be trusted: Lean checks that it is `closed`, which
means that the two rules of `Outcome` add nothing to it. So it holds every position that is really won or lost, and
it calls the start neither. -/

namespace Fingers

/-- A line for each pair of the mover's hands, from 00 to 44, and a digit for each pair of the opponent's:
1 for won, 2 for lost and 0 for neither. -/
def table : List Nat := [
  22222_22222_22222_22222_22222,
  22121_22021_10222_22221_11212,
  11011_10000_00000_10000_10002,
  22111_22111_11222_11222_11222,
  11111_10000_10000_10000_10002,
  22121_22021_10222_22221_11212,
  10101_00001_10000_00001_11010,
  11011_10000_00000_10000_10000,
  10111_00111_11000_11020_11000,
  11111_10000_10000_10000_10000,
  11011_10000_00000_10000_10002,
  11011_10000_00000_10000_10000,
  11011_10011_00000_11011_11010,
  11111_10111_11010_11111_11010,
  11111_11111_11010_11111_11010,
  22111_22111_11222_11222_11222,
  10111_00111_11000_11020_11000,
  11111_10111_11010_11111_11010,
  11111_10111_11010_11111_11010,
  11111_10010_10010_11111_10010,
  11111_10000_10000_10000_10002,
  11111_10000_10000_10000_10000,
  11111_11111_11010_11111_11010,
  11111_10010_10010_11111_10010,
  11111_11111_11111_11111_11111]

/-- The table calls this position won, or lost. -/
def Listed : Position → Bool → Prop
  | (a, b, c, d), won =>
    let line := table.getD (5 * a.val + b.val) 0
    let digitsAfter := 24 - (5 * c.val + d.val)
    (line / 10 ^ digitsAfter) % 10 = if won then 1 else 2

instance : ∀ p won, Decidable (Listed p won)
  | (_, _, _, _), _ => by unfold Listed; infer_instance

theorem closed : ∀ a b c d : Fin 5,
    ((∃ q ∈ moves (a, b, c, d), Listed q false) → Listed (a, b, c, d) true) ∧
    ((∀ q ∈ moves (a, b, c, d), Listed q true) → Listed (a, b, c, d) false) := by
  decide +kernel

theorem Outcome.listed {p : Position} {won : Bool} (outcome : Outcome p won) : Listed p won := by
  induction outcome with
  | won move _ lost => exact (closed _ _ _ _).1 ⟨_, move, lost⟩
  | lost _ allWon => exact (closed _ _ _ _).2 allWon

/-- **The draw.** From 1111, neither player can force a win. -/
theorem draw : Draw := fun won outcome =>
  (by decide +kernel : ∀ won, ¬ Listed (1, 1, 1, 1) won) won outcome.listed

end Fingers
