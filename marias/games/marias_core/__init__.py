"""What all variants of Mariáš share: tricks, duties, marriages, doubling and the bill."""
