import Smallgames.Statements

/-! The theorem on the number of best first choices. -/

namespace Penney

/-- With a fair coin there are just `count` first choices of length `k` that concede no more than the game's value. -/
def BestChoices (k count : Nat) : Prop := ∃ (v : Rat) (choices : List (Word 2)),
  Value (fair 2) k v ∧ choices.Nodup ∧ choices.length = count ∧
  ∀ A, A ∈ choices ↔ A.length = k ∧ Concedes (fair 2) A v

def Count : Prop := ∃ c : Nat → Nat, (∀ k, 4 ≤ k → BestChoices k (c k)) ∧ c 4 = 2 ∧ c 5 = 2 ∧
  ∀ k, 6 ≤ k → (c k : Int) = 2 * c (k - 1) - (-1) ^ k * c (k / 2 + 1)

end Penney
