import campaigns.models.upgrades
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('combat', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='askedtest',
            name='format',
            field=models.PositiveSmallIntegerField(db_default=1, default=campaigns.models.upgrades.current_format, editable=False),
        ),
        migrations.AddField(
            model_name='fight',
            name='format',
            field=models.PositiveSmallIntegerField(db_default=1, default=campaigns.models.upgrades.current_format, editable=False),
        ),
        migrations.AddField(
            model_name='order',
            name='format',
            field=models.PositiveSmallIntegerField(db_default=1, default=campaigns.models.upgrades.current_format, editable=False),
        ),
        migrations.AlterField(
            model_name='order',
            name='draft',
            field=models.JSONField(default=dict, help_text='A campaigns.story.writing.posting.Draft.'),
        ),
    ]
