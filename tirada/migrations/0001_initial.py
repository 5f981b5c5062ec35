import campaigns.ids
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('campaigns', '0001_initial'),
        ('combat', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Claim',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('orders', models.ManyToManyField(blank=True, help_text="The player's, in the GM's hands meanwhile.", related_name='+', to='combat.order')),
                ('persona', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.persona')),
                ('stand_in', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Job',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=campaigns.ids.new_uid, editable=False, max_length=12, unique=True)),
                ('kind', models.CharField(choices=[('backup', 'Backup'), ('restore', 'Restore')], max_length=8)),
                ('once', models.CharField(blank=True, help_text='Of the form that asked for it.', max_length=64)),
                ('language', models.CharField(default='en', max_length=8)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('due', models.DateTimeField(blank=True, db_index=True, default=django.utils.timezone.now, help_text='When to take it up, or to see if its worker died. Empty once it is over.', null=True)),
                ('attempts', models.PositiveSmallIntegerField(default=0)),
                ('refusal', models.TextField(blank=True)),
                ('campaign', models.ForeignKey(blank=True, help_text='The one backed up or, once it is there, the one restored.', null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
    ]
