import campaigns.models.upgrades
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='campaign',
            name='format',
            field=models.PositiveSmallIntegerField(db_default=1, default=campaigns.models.upgrades.current_format, editable=False),
        ),
        migrations.AddField(
            model_name='card',
            name='format',
            field=models.PositiveSmallIntegerField(db_default=1, default=campaigns.models.upgrades.current_format, editable=False),
        ),
        migrations.AddField(
            model_name='roll',
            name='format',
            field=models.PositiveSmallIntegerField(db_default=1, default=campaigns.models.upgrades.current_format, editable=False),
        ),
    ]
