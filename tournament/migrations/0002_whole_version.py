from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tournament', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='event',
            name='whole_version',
            field=models.PositiveIntegerField(default=0),
        ),
    ]
