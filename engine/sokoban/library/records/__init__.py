"""What the store keeps of a player's levels, solutions and games."""
