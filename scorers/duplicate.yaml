title: Duplicate
definition: An effect that must happen once, such as a payment or a migration, happened twice.
