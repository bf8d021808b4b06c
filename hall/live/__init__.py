"""What keeps an open page current: streams, pages shared by many readers, and the phone's outbox."""
