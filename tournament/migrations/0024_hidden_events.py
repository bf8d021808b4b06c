from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tournament', '0023_first_entries_and_different_people'),
    ]

    operations = [
        migrations.AddField(
            model_name='event',
            name='clear_after',
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
