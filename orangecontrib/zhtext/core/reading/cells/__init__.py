"""What people type into cells: amounts, dates, and the kind of a column."""
