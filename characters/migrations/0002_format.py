import campaigns.models.upgrades
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('characters', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='armoury',
            name='format',
            field=models.PositiveSmallIntegerField(db_default=1, default=campaigns.models.upgrades.current_format, editable=False),
        ),
        migrations.AddField(
            model_name='deed',
            name='format',
            field=models.PositiveSmallIntegerField(db_default=1, default=campaigns.models.upgrades.current_format, editable=False),
        ),
        migrations.AddField(
            model_name='foe',
            name='format',
            field=models.PositiveSmallIntegerField(db_default=1, default=campaigns.models.upgrades.current_format, editable=False),
        ),
        migrations.AddField(
            model_name='honour',
            name='format',
            field=models.PositiveSmallIntegerField(db_default=1, default=campaigns.models.upgrades.current_format, editable=False),
        ),
        migrations.AddField(
            model_name='sheet',
            name='format',
            field=models.PositiveSmallIntegerField(db_default=1, default=campaigns.models.upgrades.current_format, editable=False),
        ),
        migrations.AlterField(
            model_name='deed',
            name='before',
            field=models.JSONField(blank=True, help_text='What it changed, while within reach.', null=True),
        ),
    ]
