"""Sign-up sheets: bytes in, one sign-up for each row out. Nothing here touches the database."""
